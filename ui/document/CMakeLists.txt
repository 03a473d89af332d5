credence_module(ui_document USES core_labs core_io Qt6::Gui PRIVATE_USES Qt6::Concurrent)
set_target_properties(ui_document PROPERTIES AUTOMOC ON)
