find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
set(CMAKE_AUTOMOC ON)

add_library(test_support STATIC support/checks.cpp)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC Qt6::Test rapidcheck core_labs core_io core_inference)
target_precompile_headers(test_support PRIVATE <Eigen/Core> <QTest> <fmt/format.h>)

add_library(window_driver STATIC support/window_driver.cpp)
target_link_libraries(window_driver PUBLIC test_support ui_shell)
target_precompile_headers(window_driver PRIVATE <QTest> <QApplication> <QMainWindow> <QPainter>)

# Each file is a program of its own, with fixed seeds for its properties and no display.
function(credence_tests folder support)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(file ${files})
        cmake_path(GET file STEM name)
        add_executable(${name} ${file})
        target_link_libraries(${name} PRIVATE ${support})
        target_precompile_headers(${name} REUSE_FROM ${support})
        # The precompiled header is position-independent code, as a library's is.
        set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
        target_compile_options(${name} PRIVATE -fPIC)
        add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
        set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
            "QT_QPA_PLATFORM=offscreen;RC_PARAMS=seed=1 max_success=60;CREDENCE=$<TARGET_FILE:credence>")
        if(CREDENCE_TUNED AND folder STREQUAL core)
            add_test(NAME ${name}_plain COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
            set_tests_properties(${name}_plain PROPERTIES TIMEOUT 900 ENVIRONMENT
                "RC_PARAMS=seed=1 max_success=60;GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2")
        endif()
    endforeach()
endfunction()

credence_tests(core test_support)
credence_tests(app test_support)
credence_tests(ui window_driver)

add_executable(benchmark benchmarks/benchmark.cpp)
add_executable(peer_worker benchmarks/peer_worker.cpp)
target_link_libraries(peer_worker PRIVATE window_driver nlohmann_json::nlohmann_json)
target_link_libraries(benchmark PRIVATE window_driver)

# Compiled always, so that it keeps up; it is a program only where there is libFuzzer.
add_library(fuzz_target OBJECT fuzz/parsers.cpp)
target_link_libraries(fuzz_target PUBLIC core_io core_models)
if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
    add_executable(fuzz)
    target_link_libraries(fuzz PRIVATE fuzz_target)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
