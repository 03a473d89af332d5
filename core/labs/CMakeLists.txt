credence_module(core_labs USES core_scene core_report PRIVATE_USES core_inference core_io)
target_precompile_headers(core_labs PRIVATE <Eigen/Core> <fmt/format.h> <functional> <map> <memory> <set> <variant>)
