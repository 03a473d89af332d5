credence_module(ui_document USES core_labs core_io Qt6::Gui)
set_target_properties(ui_document PROPERTIES AUTOMOC ON)
