#pragma once

#include "core/data/pictures/picture_sets.h"
#include "core/data/pictures/picture_shrinker.h"

namespace credence {

/// The files under a folder, which the front end lists and decodes.
struct PictureFolder {
    std::string name;
    std::vector<std::string> paths;  ///< From the folder, with slashes, in sorted order.
    /// No larger than `maxClassifiedSide`. Threads call it at once.
    std::function<DecodedPicture(std::size_t)> decode;
};

/// Whether it is named as a PNG or a JPEG, and is not hidden.
bool isPicturePath(const std::string& path);

/// "Skipped 2 stray files, such as 'notes.txt'."; nothing if there are none.
std::vector<std::string> skippedNotice(const std::vector<std::string>& paths, std::string_view kind,
                                       std::string_view noun);

/// Each subfolder is a class, and a fifth of each is set aside for testing. If there are folders `train` and `test`,
/// they hold the classes instead. Throws InputError, with the folder's name and the cause.
LoadedData readPictureFolder(const PictureFolder& folder);

}  // namespace credence
