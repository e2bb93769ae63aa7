/* EXIF data, which a JPEG or a PNG may hold, says how the camera was held. */
#ifndef CODEC_EXIF_H
#define CODEC_EXIF_H

#include "codec/decoder.h"

/* Tells the raster the orientation, if the data states one. The data begins at its TIFF header, or at the
 * name that a JPEG puts before that. */
void exif_report_orientation(const struct raster *raster, struct bytes data);

#endif
