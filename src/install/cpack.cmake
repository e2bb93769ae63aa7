# cpack reads this once for each kind of package. A tarball unpacks into one directory, and a .deb into /.
if(NOT CPACK_GENERATOR MATCHES "DEB|RPM")
    set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)
endif()
