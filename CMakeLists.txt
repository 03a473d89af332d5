cmake_minimum_required(VERSION 3.25)
if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
    find_program(CMAKE_CXX_COMPILER NAMES clang++-19 clang++ c++)
endif()
project(Credence VERSION 0.1.0 LANGUAGES CXX)

# GCC 12 destroys the members of an inner aggregate twice if a later initialiser throws, as a cancellation does.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    include(CheckCXXSourceRuns)
    check_cxx_source_runs("
        int ends = 0;
        struct Part { Part(int) {} ~Part() { ++ends; } };
        struct Inner { Part part; int number; };
        struct Outer { Inner inner; int number; };
        int fail() { throw 0; }
        int main() { try { Outer outer{{1, 2}, fail()}; } catch (int) {} return ends - 1; }" CREDENCE_UNWINDS_ONCE)
    if(NOT CREDENCE_UNWINDS_ONCE)
        message(FATAL_ERROR "This GCC destroys nested aggregates twice. Use Clang in a new build folder, as ./run does.")
    endif()
endif()

option(CREDENCE_TESTS "Build the tests and the benchmark" OFF)
option(CREDENCE_WERROR "Treat compiler warnings as errors" OFF)
option(CREDENCE_UNITY "Compile each target's files together" ON)
option(CREDENCE_THIS_MACHINE "Build one copy of the numeric code, for this processor alone" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${CREDENCE_WERROR})
set(CMAKE_CXX_FLAGS_RELEASE -DNDEBUG)
# Designated initialisers leave members at their defaults on purpose. Without contraction, only what asks for FMA gets
# it, and synthetic data are the same on every processor.
add_compile_options($<$<NOT:$<BOOL:${EMSCRIPTEN}>>:-fPIC>)
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)

if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    add_compile_options("SHELL:-Xclang -fno-pch-timestamp") # or ccache could not reuse a precompiled header
    if(CMAKE_CXX_COMPILER_VERSION MATCHES ^19)
        add_compile_options(-Wno-deprecated-declarations) # it finds one inside libstdc++ 12's stable_sort
    endif()
endif()
# Matrices cross between plain and tuned code, which must therefore align and free them alike.
add_compile_definitions(EIGEN_MAX_ALIGN_BYTES=64 EIGEN_MAX_STATIC_ALIGN_BYTES=64)

include(GNUInstallDirs)
if(EMSCRIPTEN)
    include(ui/web/emscripten.cmake)
else()
    find_package(Threads REQUIRED)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Charts Svg Concurrent)
    find_package(Eigen3 REQUIRED NO_MODULE)
    find_package(Boost 1.74 REQUIRED CONFIG)
    find_package(FastFloat REQUIRED)
    find_package(fmt REQUIRED)
    find_package(cereal REQUIRED)
    find_package(nlohmann_json REQUIRED)
    find_package(tomlplusplus REQUIRED)
    find_package(GIF REQUIRED)
    find_package(ZLIB REQUIRED)
    find_package(QuaZip-Qt6 REQUIRED)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(imagequant REQUIRED IMPORTED_TARGET imagequant)
    pkg_check_modules(qpdf REQUIRED IMPORTED_TARGET libqpdf)
endif()

# A module's include path holds a link to its own folder alone, so that including a header of a module that it does
# not use fails to compile.
function(credence_headers name scope folder)
    set(includes ${PROJECT_BINARY_DIR}/include/${name})
    cmake_path(GET folder PARENT_PATH parent)
    file(MAKE_DIRECTORY ${includes}/${parent})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${includes}/${folder} SYMBOLIC)
    target_include_directories(${name} ${scope} ${includes})
endfunction()

# Most of the time would go into reading the same headers, so a target's files are compiled together, and their
# file-local names must differ. `level` is 2 for code that runs for each number or pixel, and less for the rest.
function(credence_compile name level)
    if(EMSCRIPTEN AND (level EQUAL 1 OR name STREQUAL core_data))
        set(level z) # every page carries it
    endif()
    target_compile_options(${name} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O${level}>)
    set_target_properties(${name} PROPERTIES UNITY_BUILD ${CREDENCE_UNITY} UNITY_BUILD_BATCH_SIZE 24)
endfunction()

# Makes a folder the library named after it: core/data is core_data.
function(credence_module folder level)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "USES;PRIVATE_USES")
    string(REPLACE / _ name ${folder})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp ${PROJECT_SOURCE_DIR}/${folder}/*.h)
    add_library(${name} STATIC ${sources})
    credence_compile(${name} ${level})
    if(NOT folder STREQUAL core/labs)
        credence_headers(${name} PUBLIC ${folder})
    endif()
    target_link_libraries(${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE_USES})
endfunction()

include(app/linux/processors.cmake)
add_subdirectory(core)
add_subdirectory(ui/web)
if(EMSCRIPTEN)
    return()
endif()
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(resources/package)

if(CREDENCE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
