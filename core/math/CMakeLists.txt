credence_module(core_math USES core_base Eigen3::Eigen)
target_precompile_headers(core_math PRIVATE <Eigen/Core>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC warns of wide loads in a branch that Eigen never takes when it copies a short fixed vector.
    target_compile_options(core_math PUBLIC -Wno-array-bounds)
endif()
