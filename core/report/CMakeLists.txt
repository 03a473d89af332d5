credence_module(core_report USES core_base numeric_plain)
