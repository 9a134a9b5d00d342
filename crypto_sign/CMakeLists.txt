# Defines the target lithe::lithe and the function lithe_add_library. See docs/integration.md.
cmake_minimum_required(VERSION 3.16...3.31)
file(STRINGS include/lithe.h lithe_version_line REGEX "define LITHE_VERSION_STRING")
string(REGEX MATCH "[0-9.]+" lithe_version "${lithe_version_line}")
project(lithe VERSION ${lithe_version} LANGUAGES C)

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    set(lithe_top_level ON)
endif()

# A plain set() in the parent project counts too. Before CMake 3.21, the cache would override it.
macro(_lithe_setting name default type description)
    if(NOT DEFINED ${name})
        set(${name} "${default}" CACHE ${type} "${description}")
    endif()
endmacro()

_lithe_setting(LITHE_IMPLEMENTATION low-memory STRING "A name in implementations.txt")
_lithe_setting(LITHE_KECCAK "" STRING "A Keccak of parts.txt; empty for the best that the flags allow")
_lithe_setting(LITHE_EXTRAS "" STRING "Parts that no implementation names, such as ds2")
_lithe_setting(LITHE_OPT "" STRING "The library's -O flag; empty for the usual one")
_lithe_setting(LITHE_INSTALL "${lithe_top_level}" BOOL "Generate the install rules")

include(cmake/library.cmake)
lithe_add_library(lithe
    IMPLEMENTATION "${LITHE_IMPLEMENTATION}" KECCAK "${LITHE_KECCAK}" OPT "${LITHE_OPT}"
    EXTRAS ${LITHE_EXTRAS})
add_library(lithe::lithe ALIAS lithe)

if(LITHE_INSTALL)
    include(cmake/install.cmake)
endif()
