credence_numeric_module(core_base USES fmt::fmt Threads::Threads Boost::headers)
