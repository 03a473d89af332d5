#pragma once

#include "core/scene/scene_file.h"
#include "core/scene/toml_entry.h"

namespace credence {

// The parts of the format that scenes and lessons share.

/// Checks the syntax and the format's number.
toml::table parseCredenceFile(std::string_view text);

/// Of a file that has passed that check.
int formatNumberOf(const toml::table& root);

/// For a file of an earlier format: rewrites its arithmetic, and runs its lab's Migration.
void migrateParameters(Scene& scene, int format);

/// Below format 4, a date was its year plus the share of that year that had passed, so a leap year's days were
/// shorter. This gives the scene's dates, and the places and ranges along them, the values that they have now.
void migrateDates(Scene& scene, int format);

/// The scene in a table that may also have `otherKeys`.
Scene readScene(const Entry& entry, std::vector<std::string> otherKeys, int format, const SceneCheck& check);

/// Runs `work`, and gives an InputError the line of its setting in `entry`.
void atItsLine(const Entry& entry, const std::function<void()>& work);

/// Appends the scene's `lab` and its tables. `prefix` is empty, or the name of the enclosing table and a dot. Throws
/// InputError once the text is past the limit.
void appendScene(std::string& text, const Scene& scene, const std::string& prefix);

std::string tomlString(const std::string& text);
std::string tomlStrings(const std::vector<std::string>& texts);

/// Throws InputError with the line of a fault.
toml::table parseToml(std::string_view text);

/// toml++ takes some hundred bytes and a microsecond for each number. So `rows` that are laid out as Credence writes
/// them, one to a line, are not parsed: they become one string, which readData() takes as well as a list.
toml::table parseWithRowsAsText(std::string_view text);

/// The `data` table of a scene file.
Dataset readData(const Entry& entry);

}  // namespace credence
