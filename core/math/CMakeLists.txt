credence_numeric_module(core_math USES core_base Eigen3::Eigen)
# Matrices cross between plain and tuned code, which must therefore align and free them alike.
target_compile_definitions(core_math INTERFACE EIGEN_MAX_ALIGN_BYTES=64 EIGEN_MAX_STATIC_ALIGN_BYTES=64)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC warns of wide loads in a branch that Eigen never takes when it copies a short fixed vector.
    target_compile_options(core_math INTERFACE -Wno-array-bounds)
endif()
# Its loops over lanes stay in registers only once they are unrolled.
set_source_files_properties(triangular.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O3>)
