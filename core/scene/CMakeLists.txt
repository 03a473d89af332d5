credence_module(core_scene USES core_base numeric_plain PRIVATE_USES core_math PkgConfig::muparser)
