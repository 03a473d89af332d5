#pragma once

#include "core/scene/scene_file.h"
#include "core/scene/toml_entry.h"

namespace credence {

// The parts of the format that scenes and lessons share.

/// Checks the syntax and the format's number.
toml::table parseCredenceFile(std::string_view text);

/// The scene in a table that may also have `otherKeys`.
Scene readScene(const Entry& entry, std::vector<std::string> otherKeys, const SceneCheck& check);

/// Runs `work`, and gives an InputError the line of the key in `entry` that its message names first.
void atItsLine(const Entry& entry, const std::function<void()>& work);

/// The scene's `lab` and its tables. `prefix` is empty, or the name of the enclosing table and a dot.
std::string sceneTables(const Scene& scene, const std::string& prefix);

std::string tomlString(const std::string& text);
std::string tomlStrings(const std::vector<std::string>& texts);

/// The `data` table of a scene file.
Dataset readData(const Entry& entry);

}  // namespace credence
