# What core needs when it is built for the web page. All of its libraries are headers, which stand in CREDENCE_HEADERS.
add_library(headers INTERFACE)
target_compile_options(headers INTERFACE -idirafter${CREDENCE_HEADERS} -idirafter${CREDENCE_HEADERS}/eigen3)
target_compile_definitions(headers INTERFACE FMT_HEADER_ONLY BOOST_DISABLE_THREADS)
foreach(name Threads::Threads Eigen3::Eigen Boost::headers FastFloat::fast_float fmt::fmt nlohmann_json::nlohmann_json
        tomlplusplus::tomlplusplus cereal::cereal)
    add_library(${name} ALIAS headers)
endforeach()

# Eigen has no path for WebAssembly's SIMD, but Emscripten turns SSE into it. This libc++ counts stop_token as an experiment.
add_compile_options(-msimd128 -msse4.1 -fwasm-exceptions -fexperimental-library)
add_link_options(-msimd128 -fwasm-exceptions)
