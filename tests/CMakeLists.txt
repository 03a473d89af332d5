find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
# The one that the dependencies came with, which has NumPy, whatever else is on the PATH.
find_program(CREDENCE_PYTHON python3 PATHS /usr/bin NO_SYSTEM_ENVIRONMENT_PATH NO_CMAKE_SYSTEM_PATH REQUIRED)
set(CMAKE_AUTOMOC ON)
add_compile_options($<$<NOT:$<CONFIG:Debug>>:-O1>)

# The manual's lab is built from the page itself, under a name that leaves its own free for whoever copies it.
set(page ${PROJECT_SOURCE_DIR}/docs/adding-a-lab.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REGEX MATCH "```cpp\n([^`]*)```" listing "${text}")
string(REPLACE "labs::rate" "labs::documented" listing "${CMAKE_MATCH_1}")
string(REPLACE ".name = \"rate\"" ".name = \"documented\"" listing "${listing}")
file(CONFIGURE OUTPUT documented_lab.cpp CONTENT "@listing@" @ONLY)

add_library(test_support STATIC support/checks.cpp ${CMAKE_CURRENT_BINARY_DIR}/documented_lab.cpp)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC CREDENCE_PYTHON="${CREDENCE_PYTHON}"
    CREDENCE_TUNED=$<BOOL:${CREDENCE_TUNED}> CREDENCE_THIS_MACHINE=$<BOOL:${CREDENCE_THIS_MACHINE}>)
target_link_libraries(test_support PUBLIC Qt6::Test rapidcheck core_labs core_kit core_live ui_system ui_maths ui_course_maths)
target_precompile_headers(test_support PRIVATE <Eigen/Core> <QTest> <core/base/basics.h>)

add_library(window_driver STATIC support/window_driver.cpp)
target_link_libraries(window_driver PUBLIC test_support ui_shell)
target_precompile_headers(window_driver PRIVATE <QTest> <ui/style/qt.h>)

# The properties have fixed seeds. Time limits are left to CTest, because the watchdog of Qt Test 6.4 can miss the start
# of the next function on a busy machine, and then aborts a sound program that has run for five minutes in all.
set(qt_test_environment "RC_PARAMS=seed=1 max_success=60" QTEST_FUNCTION_TIMEOUT=3600000)

add_custom_target(plain_tests) # what ./run test-plain builds

# Runs a test of the numeric code again, on the path for processors without AVX2. In a portable build the loader is told
# to take that path. A build for this machine links the test's own objects with the baseline library.
function(credence_plain_test name)
    set(program ${name})
    if(has_baseline_copy)
        set(program ${name}_plain)
        add_executable(${program} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${name}>)
        set_target_properties(${program} PROPERTIES AUTOMOC OFF LINKER_LANGUAGE CXX)
        target_link_libraries(${program} PRIVATE numeric_baseline test_support)
    endif()
    set(parts "") # of the longest test, only those that the numeric path can change
    if(name STREQUAL every_lab_test)
        set(parts everyChoiceGivesASoundPictureAndSurvivesSaving awkwardDataGiveASoundPicture oneThreadEqualsSeveral)
    endif()
    add_dependencies(plain_tests ${program})
    add_test(NAME ${name}_plain COMMAND ${program} ${parts} CONFIGURATIONS Plain WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name}_plain PROPERTIES TIMEOUT 900 ENVIRONMENT
        "${qt_test_environment};GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2")
endfunction()

# Each file is a program of its own, and needs no display.
function(credence_tests folder support)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(file ${files})
        cmake_path(GET file STEM name)
        add_executable(${name} ${file})
        target_link_libraries(${name} PRIVATE ${support})
        target_precompile_headers(${name} REUSE_FROM ${support})
        add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
        set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
            "QT_QPA_PLATFORM=offscreen;${qt_test_environment};CREDENCE=$<TARGET_FILE:credence>")
        if(file MATCHES "/core/(base|math|models|inference|labs)/[^/]*$")
            credence_plain_test(${name})
        endif()
    endforeach()
endfunction()

credence_tests(core test_support)
credence_tests(app test_support)
credence_tests(ui window_driver)
foreach(name pictures_test sharing_test hand_ins_test)
    add_test(NAME ${name} COMMAND ${CREDENCE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/app/${name}.py)
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT CREDENCE=$<TARGET_FILE:credence>)
endforeach()
set_tests_properties(every_lab_test course_answers_test PROPERTIES COST 100 TIMEOUT 1800) # so that they start first

# ./run test-quick: the tests of the core and of the command line that take a few seconds at most.
set(quick base calendar course homework lesson maths practice design table table_columns table_guesses editing figure
    mode_walk multilevel network sampling bayesopt bnn drawn_numbers evaluate glm_priors kl_vi_occam own_priors
    regression_extensions warnings_and_held_out_rows application gestures_and_pacing band_check expression math
    reproducible scores conjugate_and_linear convolution gp_solvers kernel saved_rows command_line figures predict)
list(TRANSFORM quick APPEND _test)
set_tests_properties(${quick} PROPERTIES LABELS quick)
add_custom_target(quick_tests DEPENDS credence ${quick})

# Its formula shrinks with the width, just where the words begin to need a scroll bar.
add_test(NAME tall_formula_test COMMAND course_walk_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(tall_formula_test PROPERTIES TIMEOUT 120
    ENVIRONMENT "QT_QPA_PLATFORM=offscreen;CREDENCE_LESSON=tests/fixtures/tall-formula.credence")

# What each lesson claims, checked with NumPy and SciPy on the lesson's own scenes.
file(GLOB files CONFIGURE_DEPENDS course/test_*.py)
foreach(file ${files})
    cmake_path(GET file STEM name)
    string(REGEX REPLACE ^test_ claims_ title ${name})
    add_test(NAME ${title} COMMAND ${CREDENCE_PYTHON} -B -m unittest ${name}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/course)
    set_tests_properties(${title} PROPERTIES TIMEOUT 900
        ENVIRONMENT "CREDENCE=$<TARGET_FILE:credence>;OPENBLAS_NUM_THREADS=1")
endforeach()

set_target_properties(print_web_types PROPERTIES EXCLUDE_FROM_ALL OFF)
add_test(NAME typescript_types_are_current
    COMMAND sh -c "\"$0\" | diff - ui/web/src/views.ts || { echo Build the target web_types.; exit 1; }" $<TARGET_FILE:print_web_types>
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# They drive exported pages in Chromium and Firefox. ./run test builds the runtime first.
option(CREDENCE_WEB_TESTS "Test the web page" OFF)
if(CREDENCE_WEB_TESTS)
    file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/ui/web/tests/*.test.ts)
    foreach(file ${files})
        cmake_path(GET file STEM name)
        foreach(browser chromium firefox)
            add_test(NAME web_${name}_${browser} COMMAND ${PROJECT_SOURCE_DIR}/build/web/tools/bin/node ${file})
            set_tests_properties(web_${name}_${browser} PROPERTIES TIMEOUT 900
                ENVIRONMENT "BROWSER=${browser};CREDENCE=$<TARGET_FILE:credence>")
        endforeach()
    endforeach()
    set_tests_properties(web_sheets_chromium web_course_chromium PROPERTIES COST 90)
endif()

add_executable(benchmark benchmarks/benchmark.cpp)
add_executable(peer_worker benchmarks/peer_worker.cpp)
foreach(name benchmark peer_worker)
    credence_headers(${name} PRIVATE app)
    target_sources(${name} PRIVATE ../app/linux/process.cpp)
    target_link_libraries(${name} PRIVATE window_driver)
endforeach()

# Compiled always, so that it keeps up; it is a program only where there is libFuzzer.
add_library(fuzz_target OBJECT fuzz/parsers.cpp)
target_link_libraries(fuzz_target PUBLIC ui_system core_inference)
if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
    add_executable(fuzz)
    target_link_libraries(fuzz PRIVATE fuzz_target)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
