credence_module(core_math USES core_base Eigen3::Eigen)
target_precompile_headers(core_math PRIVATE <Eigen/Core>)
