# Adds the .S files in `assembly` to the library `target`. They are built as ASM, so that options
# for C alone never reach them. That takes a folder, because a function cannot enable a language.

# A toolchain file need not name the core twice: these few flags carry over from C.
string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
set(c_flags "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${type}}")
string(REGEX REPLACE " --?target +" " --target=" c_flags "${c_flags}")
string(REGEX REPLACE " -D +" " -D" c_flags "${c_flags}")
separate_arguments(carried NATIVE_COMMAND "${c_flags}")
set(core "-m(cpu|arch|fpu|float-abi|branch-protection)=|-mthumb$|-m.*-endian$|--target=")
set(addressing "-f(no-)?(pic|PIC|pie|PIE|ropi|rwpi)$")
set(debugging "-g([0-3]|gdb[0-3]?|dwarf-[2-5])?$|-f(file|debug)-prefix-map=")
list(FILTER carried INCLUDE REGEX "^(${core}|${addressing}|${debugging}|-DLITHE_)")
if(CMAKE_C_COMPILER_TARGET AND NOT CMAKE_ASM_COMPILER_TARGET)
    set(CMAKE_ASM_COMPILER_TARGET "${CMAKE_C_COMPILER_TARGET}")
endif()

enable_language(ASM)
add_library(${target}-assembly OBJECT ${assembly})
target_compile_options(${target}-assembly PRIVATE ${carried})
foreach(property COMPILE_OPTIONS COMPILE_DEFINITIONS INCLUDE_DIRECTORIES)
    set_property(TARGET ${target}-assembly APPEND
        PROPERTY ${property} "$<TARGET_PROPERTY:${target},${property}>")
endforeach()
target_sources(${target} PRIVATE "$<TARGET_OBJECTS:${target}-assembly>")
