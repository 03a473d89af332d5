#pragma once

#include "core/live/application.h"

namespace credence {

enum class NavigationTab { Course, Labs };

/// The tab's lessons or labs under their sections. With a query, it is instead the glossary's terms, the lessons and
/// the labs that have all of its words, in any letter case and with or without accents.
std::vector<NavigationRow> navigationRows(const Application& app, NavigationTab tab, const std::string& query);

}  // namespace credence
