/* Advice on turning a file into a PNG that can be read, which ends in a command that can be pasted. */
#ifndef READ_PICTURE_CONVERSION_H
#define READ_PICTURE_CONVERSION_H

enum converter { FROM_RASTER, FROM_PDF, FROM_SVG, ONTO_BLACK };

struct advice {
    char text[320];
};

/* The PNG is named by adding .png to the path, so that it does not replace another picture. The path is NULL
 * if the picture is not in a named file. */
struct advice advise_conversion(enum converter converter, const char *path);

#endif
