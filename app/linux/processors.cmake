# How the numeric code gets AVX2 and FMA on x86-64 Linux. Anywhere else it is built once, with the compiler's defaults.
include(CMakeDependentOption)
string(COMPARE EQUAL "${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR}" "Linux x86_64" has_hwcaps)
cmake_dependent_option(CREDENCE_TUNED "Also build the numeric library for AVX2 and FMA" ON
    "has_hwcaps;NOT CREDENCE_THIS_MACHINE" OFF)
set(tuned_options -march=x86-64-v3)
set(private_libraries ${CMAKE_INSTALL_LIBDIR}/credence)

if(has_hwcaps AND CREDENCE_THIS_MACHINE)
    file(STRINGS /proc/cpuinfo flags REGEX "^flags.* fma .* avx2 .*bmi2" LIMIT_COUNT 1)
    if(flags)
        add_compile_options(${tuned_options})
        # The tests can also run on a copy of the numeric code for processors without AVX2, which is built on request.
        set(has_baseline_copy ${CREDENCE_TESTS})
        set(baseline_options -march=x86-64)
    endif()
endif()
# Two files hold loops for AVX-512. Code that has AVX2 calls them if the processor has that too.
if(CREDENCE_TUNED OR flags)
    set(wide_options -mavx512f)
endif()

# With CREDENCE_TUNED the numeric library is shared and built twice, and the C library's loader picks the copy under
# glibc-hwcaps if the processor has what that needs.
function(credence_numeric_library path)
    if(path STREQUAL baseline)
        add_library(numeric_baseline SHARED EXCLUDE_FROM_ALL)
        target_link_options(numeric_baseline PRIVATE LINKER:-Bsymbolic-functions)
        return()
    endif()
    if(NOT CREDENCE_TUNED)
        add_library(numeric_${path} STATIC)
        return()
    endif()
    set(folder_plain .)
    set(folder_tuned glibc-hwcaps/x86-64-v3)
    add_library(numeric_${path} SHARED)
    set_target_properties(numeric_${path} PROPERTIES OUTPUT_NAME credence-numeric
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/${folder_${path}})
    # Otherwise the program's plain copies of Eigen's templates would stand in for the library's.
    target_link_options(numeric_${path} PRIVATE LINKER:-Bsymbolic-functions)
    install(TARGETS numeric_${path} LIBRARY DESTINATION ${private_libraries}/${folder_${path}})
endfunction()

file(RELATIVE_PATH to_libraries /${CMAKE_INSTALL_BINDIR} /${private_libraries})
set(CMAKE_INSTALL_RPATH $ORIGIN/${to_libraries})
