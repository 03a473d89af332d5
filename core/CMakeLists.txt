set(numeric_paths plain)
credence_numeric_library(plain)
if(CREDENCE_TUNED)
    list(APPEND numeric_paths tuned)
    credence_numeric_library(tuned)
    add_dependencies(numeric_plain numeric_tuned)
endif()
if(has_baseline_copy)
    list(APPEND numeric_paths baseline)
    credence_numeric_library(baseline)
endif()

# As credence_module, but core_NAME is the headers alone; the code goes into each numeric library.
function(credence_numeric_module folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_library(core_${folder} INTERFACE)
    credence_headers(core_${folder} INTERFACE core/${folder})
    target_link_libraries(core_${folder} INTERFACE ${ARGN})
    foreach(path ${numeric_paths})
        set(code core_${folder}_${path})
        add_library(${code} OBJECT EXCLUDE_FROM_ALL ${sources})
        credence_compile(${code} 2)
        if(path STREQUAL baseline)
            set_target_properties(${code} PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # or lint would read each file twice
        endif()
        target_link_libraries(${code} PRIVATE core_${folder})
        target_link_libraries(numeric_${path} PRIVATE ${code})
        target_compile_options(${code} PRIVATE ${${path}_options} -fvisibility-inlines-hidden
            $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:-fno-semantic-interposition>)
    endforeach()
endfunction()

credence_numeric_module(base fmt::fmt Threads::Threads Boost::headers nlohmann_json::nlohmann_json FastFloat::fast_float)
credence_numeric_module(math core_base Eigen3::Eigen)
credence_numeric_module(models core_math)
credence_numeric_module(inference core_models)
# Loops over lanes stay in registers only once they are inlined and unrolled, and get FMA only by contraction. Random
# numbers and networks must not get it: WebAssembly has no FMA, and a seed gives the same network in every build.
set(wide_loops math/wide_dense_loops.cpp models/network/wide_layer_products.cpp)
set(contracted_loops math/dense_loops.cpp math/wide_dense_loops.cpp models/state_space/dynamics.cpp models/state_space/kalman.cpp)
set(lane_loops ${contracted_loops} models/network/layer_products.cpp models/network/wide_layer_products.cpp
    models/network/map_products.cpp)
set_source_files_properties(${lane_loops} base/random.cpp math/reproducible.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-O3;$<$<CXX_COMPILER_ID:Clang>:-mllvm=-inline-threshold=1500>")
set_property(SOURCE ${contracted_loops} APPEND PROPERTY COMPILE_OPTIONS -ffp-contract=fast)
set_property(SOURCE math/reproducible.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-math-errno)
# Clang's scheduler would put the interleaved columns of tanh one after another again, which takes a quarter longer.
set_property(SOURCE models/network/layer_products.cpp APPEND PROPERTY COMPILE_OPTIONS
    $<$<CXX_COMPILER_ID:Clang>:-mllvm=-enable-misched=false>)
set_property(SOURCE ${wide_loops} APPEND PROPERTY COMPILE_OPTIONS ${wide_options})

credence_module(core/data 2 USES core_base numeric_plain )
credence_module(core/scene 1 USES core_data PRIVATE_USES tomlplusplus::tomlplusplus)
credence_module(core/report 1 USES core_data)
credence_module(core/engine 1 USES core_scene core_report)
credence_module(core/course 1 USES core_engine PRIVATE_USES tomlplusplus::tomlplusplus)
credence_module(core/page 2 USES core_scene core_report)
credence_module(core/live 1 USES core_course core_page)
credence_module(core/kit 1 USES core_engine core_inference)
# Of core/labs only the list is on any include path, so no lab can include another.
credence_module(core/labs 1 USES core_engine PRIVATE_USES core_kit)
credence_headers(core_labs PUBLIC core/labs/lab_list.h)

# The bundled data and lessons become string literals.
file(GLOB built_in CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/resources
    ${PROJECT_SOURCE_DIR}/resources/data/*.csv ${PROJECT_SOURCE_DIR}/resources/lessons/*.credence)
if(EMSCRIPTEN)
    list(FILTER built_in EXCLUDE REGEX ^lessons/)
endif()
foreach(name ${built_in})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/${name})
    file(READ ${PROJECT_SOURCE_DIR}/resources/${name} text)
    string(APPEND built_in_files "{\"${name}\", R\"built_in(${text})built_in\"},\n")
endforeach()
configure_file(data/built_in.cpp.in built_in.cpp @ONLY)
target_sources(core_data PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS -Wno-overlength-strings)
