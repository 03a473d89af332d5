# The bridge is plain C++, so that a native build can test and lint it too.
credence_module(ui/web/bridge 1 USES core_live core_labs cereal::cereal)
set_target_properties(ui_web_bridge PROPERTIES EXCLUDE_FROM_ALL ON)

if(EMSCRIPTEN)
    # The numeric code comes first, so that the linker keeps its fast copy of each shared template and not a small one.
    add_executable(core $<TARGET_OBJECTS:core_math_plain> $<TARGET_OBJECTS:core_models_plain>
        $<TARGET_OBJECTS:core_inference_plain> exports.cpp)
    target_link_libraries(core PRIVATE ui_web_bridge)
    set_target_properties(core PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    # Without Emscripten's JavaScript: src/core.ts supplies the few imports. conda-forge's Binaryen refuses a link at -O2.
    target_link_options(core PRIVATE -O1 --no-entry -sSTANDALONE_WASM -sERROR_ON_UNDEFINED_SYMBOLS=0
        -sWARN_ON_UNDEFINED_SYMBOLS=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2gb -sSTACK_SIZE=4mb -sFILESYSTEM=0
        -sEXPORTED_FUNCTIONS=_command,_reserve LINKER:--strip-all,--compress-relocations,--fatal-warnings)
    add_custom_command(TARGET core POST_BUILD COMMAND wasm-opt -O2 --enable-simd --enable-exception-handling
        --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext --enable-mutable-globals
        --enable-reference-types --enable-multivalue $<TARGET_FILE:core> -o $<TARGET_FILE:core>)
else()
    add_library(web_exports OBJECT EXCLUDE_FROM_ALL exports.cpp)
    target_link_libraries(web_exports PRIVATE ui_web_bridge)

    # The target web_types rewrites src/views.ts from the C++ structs. A test fails if that file is out of date.
    add_executable(print_web_types EXCLUDE_FROM_ALL print_types.cpp)
    credence_headers(print_web_types PRIVATE ui/web/bridge)
    target_link_libraries(print_web_types PRIVATE core_live)
    add_custom_target(web_types COMMAND print_web_types > ${CMAKE_CURRENT_SOURCE_DIR}/src/views.ts)
endif()
