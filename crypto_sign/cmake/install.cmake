# Installs the target `lithe` for find_package(lithe).

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(header_dir "${CMAKE_INSTALL_INCLUDEDIR}/lithe")
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/lithe")
get_target_property(folders lithe _LITHE_FOLDERS)

# The public headers and all that they include, each under the name by which it is included, so
# that one include folder serves.
set(pending "")
foreach(folder IN LISTS folders)
    if(folder MATCHES "/include$")
        _lithe_glob(names "${folder}" "*.h")
        list(TRANSFORM names REPLACE "^.*/" "")
        list(APPEND pending ${names})
    endif()
endforeach()
set(installed "")
while(pending)
    list(POP_FRONT pending name)
    list(APPEND installed "${name}")
    foreach(folder IN LISTS folders)
        if(EXISTS "${folder}/${name}")
            get_filename_component(below "${name}" DIRECTORY)
            install(FILES "${folder}/${name}" DESTINATION "${header_dir}/${below}")
            file(STRINGS "${folder}/${name}" lines REGEX "^#include \"")
            list(TRANSFORM lines REPLACE "^#include \"([^\"]+)\".*" "\\1")
            list(APPEND pending ${lines})
            break()
        endif()
    endforeach()
    list(REMOVE_ITEM pending ${installed})
endwhile()

install(TARGETS lithe EXPORT lithe
    ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}" INCLUDES DESTINATION "${header_dir}")
install(EXPORT lithe NAMESPACE lithe:: FILE lithe-targets.cmake DESTINATION "${package_dir}")

set(config "${CMAKE_CURRENT_BINARY_DIR}/lithe-config")
file(WRITE "${config}.cmake"
    "include(\"\${CMAKE_CURRENT_LIST_DIR}/lithe-targets.cmake\")\n"
    "set(lithe_IMPLEMENTATION ${LITHE_IMPLEMENTATION})\n")
write_basic_package_version_file("${config}-version.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${config}.cmake" "${config}-version.cmake" DESTINATION "${package_dir}")
