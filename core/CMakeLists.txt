# The four numeric modules make one library. With CREDENCE_TUNED it is shared and built twice, and the C library's
# loader picks the copy under glibc-hwcaps if the processor has AVX2 and FMA.
set(numeric_paths plain)
set(numeric_kind STATIC)
if(CREDENCE_TUNED)
    list(APPEND numeric_paths tuned)
    set(numeric_kind SHARED)
endif()
set(plain_folder .)
set(tuned_folder glibc-hwcaps/x86-64-v3)
# Without contraction, only what asks for FMA gets it, and synthetic data are the same on both paths.
set(tuned_options -march=x86-64-v3 -ffp-contract=off)

foreach(path ${numeric_paths})
    add_library(numeric_${path} ${numeric_kind})
    if(CREDENCE_TUNED)
        set_target_properties(numeric_${path} PROPERTIES OUTPUT_NAME credence-numeric
            LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/${${path}_folder})
        # Otherwise the program's plain copies of Eigen's templates would stand in for the library's.
        target_link_options(numeric_${path} PRIVATE LINKER:-Bsymbolic-functions)
        install(TARGETS numeric_${path} LIBRARY DESTINATION ${private_libraries}/${${path}_folder})
    endif()
endforeach()
if(CREDENCE_TUNED)
    add_dependencies(numeric_plain numeric_tuned)
endif()

# As credence_module, but `name` is the headers alone; the code goes into each numeric library.
function(credence_numeric_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(${name} INTERFACE)
    credence_headers(${name} INTERFACE)
    target_link_libraries(${name} INTERFACE ${arg_USES})
    foreach(path ${numeric_paths})
        add_library(${name}_${path} OBJECT ${sources})
        target_link_libraries(${name}_${path} PRIVATE ${name})
        target_compile_options(${name}_${path} PRIVATE ${${path}_options}
            $<$<BOOL:${CREDENCE_TUNED}>:-fno-semantic-interposition -fvisibility-inlines-hidden>)
        target_link_libraries(numeric_${path} PRIVATE ${name}_${path})
        if(name STREQUAL core_math)
            target_precompile_headers(core_math_${path} PRIVATE <Eigen/Core>)
        elseif(TARGET core_math)
            target_precompile_headers(${name}_${path} REUSE_FROM core_math_${path})
        endif()
    endforeach()
    if(CREDENCE_TUNED)
        set_target_properties(${name}_tuned PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    endif()
endfunction()

foreach(module base math models inference scene report io labs)
    add_subdirectory(${module})
endforeach()
