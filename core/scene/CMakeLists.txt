credence_module(core_scene USES core_base PRIVATE_USES core_math PkgConfig::muparser)
