#include "core/data/pictures/picture_folder.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/data/tables/text_column.h"

namespace credence {
namespace {

enum class Purpose { Undecided, Training, Test, Validation };

struct FiledPicture {
    std::size_t file;
    std::string label;
    Purpose purpose;
    DecodedPicture decoded;
};

Purpose purposeOf(const std::string& folder) {
    static const std::map<std::string, Purpose> purposes{
        {"train", Purpose::Training},       {"training", Purpose::Training}, {"test", Purpose::Test},
        {"testing", Purpose::Test},         {"val", Purpose::Validation},    {"valid", Purpose::Validation},
        {"validation", Purpose::Validation}};
    const auto found = purposes.find(asciiLower(folder));
    return found == purposes.end() ? Purpose::Undecided : found->second;
}

/// The folders above each picture, without any that merely wrap them all, as unzipping leaves. None for other files.
std::vector<std::vector<std::string>> foldersAbove(const std::vector<std::string>& paths) {
    auto folders = transformed(paths, [](const std::string& path) {
        return splitList(isPicturePath(path) ? path.substr(0, path.rfind('/') + 1) : "", '/');
    });
    for (auto first = std::ranges::find_if(folders, [](const auto& parts) { return !parts.empty(); });
         first != folders.end();) {
        const std::string outermost = first->front();
        if (std::ranges::any_of(folders, [&](const auto& parts) {
                return parts.size() == 1 || (!parts.empty() && parts[0] != outermost);
            })) {
            break;
        }
        for (std::vector<std::string>& parts : folders) {
            parts.erase(parts.begin(), parts.begin() + (parts.empty() ? 0 : 1));
        }
    }
    return folders;
}

/// Leaves each picture for training or for testing.
void decidePurposes(std::vector<FiledPicture>& pictures, std::vector<std::string>& warnings) {
    const auto countOf = [&](Purpose purpose) { return std::ranges::count(pictures, purpose, &FiledPicture::purpose); };
    if (countOf(Purpose::Test) > 0 && countOf(Purpose::Validation) > 0) {
        warnings.emplace_back("The validation folder is not used.");
        std::erase_if(pictures, [](const FiledPicture& picture) { return picture.purpose == Purpose::Validation; });
    }
    const bool splits = countOf(Purpose::Test) + countOf(Purpose::Validation) == 0;
    std::map<std::string, int> met;
    for (const std::size_t i : RandomStream(0, "folder").permutation(pictures.size())) {
        Purpose& purpose = pictures[i].purpose;
        const std::string& label = pictures[i].label;
        const bool tests =
            splits ? met[isPlainWord(label) ? asciiLower(label) : label]++ % 5 == 1 : purpose >= Purpose::Test;
        purpose = tests ? Purpose::Test : Purpose::Training;
    }
    std::ranges::stable_sort(pictures, {}, &FiledPicture::purpose);
}

/// The median width and height, in grey if every picture is.
PictureShape typicalShape(const std::vector<FiledPicture>& pictures) {
    const auto median = [&](const auto& side) {
        std::vector<int> sides = transformed(
            pictures, [&](const FiledPicture& picture) { return std::invoke(side, picture.decoded.pixels); });
        std::ranges::nth_element(sides, sides.begin() + std::ssize(sides) / 2);
        return std::max(4, sides[sides.size() / 2]);
    };
    const auto hasColour = [](const FiledPicture& picture) {
        const std::vector<std::uint8_t>& rgb = picture.decoded.pixels.rgb;
        for (std::size_t i = 0; i < rgb.size(); i += 3) {
            if (rgb[i] != rgb[i + 1] || rgb[i] != rgb[i + 2]) {
                return true;
            }
        }
        return false;
    };
    return {median(&Pixels::width), median(&Pixels::height), std::ranges::any_of(pictures, hasColour) ? 3 : 1};
}

std::vector<FiledPicture> picturesIn(const PictureFolder& folder, std::vector<std::string>& warnings) {
    std::vector<FiledPicture> pictures;
    std::vector<std::string> strays;
    const auto folders = foldersAbove(folder.paths);
    const bool split = std::ranges::any_of(
        folders, [](const auto& parts) { return parts.size() > 1 && purposeOf(parts[0]) != Purpose::Undecided; });
    for (std::size_t file = 0; file < folders.size(); ++file) {
        const std::vector<std::string>& parts = folders[file];
        const Purpose purpose = split && !parts.empty() ? purposeOf(parts[0]) : Purpose::Undecided;
        if (const std::size_t level = purpose == Purpose::Undecided ? 0 : 1; level < parts.size()) {
            pictures.push_back({file, parts[level], purpose});
        } else {
            strays.push_back(folder.paths[file]);
        }
    }
    refuseIf(pictures.empty(),
             "it has no PNG or JPEG files in subfolders, and other formats are not read. Give each class a subfolder "
             "of those.");
    checkPictureCount(pictures.size());
    const auto hasFolder = [&](const char* name) {
        return std::ranges::any_of(pictures,
                                   [&](const FiledPicture& picture) { return asciiLower(picture.label) == name; });
    };
    refuseIf(hasFolder("images") && hasFolder("masks"), "it seems to hold masks, which must come in an .npz file.");

    parallelFor(std::ssize(pictures), [&](std::ptrdiff_t i) { pictures[i].decoded = folder.decode(pictures[i].file); });
    std::vector<std::string> damaged;
    std::erase_if(pictures, [&](const FiledPicture& picture) {
        if (picture.decoded.pixels.width == 0) {
            damaged.push_back(folder.paths[picture.file]);
        }
        return picture.decoded.pixels.width == 0;
    });
    refuseIf(pictures.empty(), "none of its images can be read.");
    warnings =
        concatenated(skippedNotice(strays, "stray", "file"), skippedNotice(damaged, "damaged or oversized", "image"));
    return pictures;
}

PictureSet setInFolder(const PictureFolder& folder, std::vector<std::string>& warnings) {
    std::vector<FiledPicture> pictures = picturesIn(folder, warnings);
    decidePurposes(pictures, warnings);
    TableColumn classes{.name = "Class"};
    labelCells(classes,
               transformed(pictures, [](const FiledPicture& picture) -> std::string_view { return picture.label; }),
               LetterCase::Guess);
    refuseIf(classes.labels.size() > maxPictureClasses, "it has more than the limit of 100 classes.",
             ErrorCode::PastLimit);
    PictureSet set{.shape = typicalShape(pictures),
                   .classes = classes.labels,
                   .testCount = std::ranges::count(pictures, Purpose::Test, &FiledPicture::purpose)};
    set.values.reserve(pictures.size() * set.shape.size());
    // One scale serves them all, so that a dark picture stays darker than the others.
    for (const FiledPicture& picture : pictures) {
        set.sourceBits = std::max(set.sourceBits, picture.decoded.bits);
    }
    for (FiledPicture& picture : pictures) {
        set.add(std::exchange(picture.decoded, {}).onScaleOf(set.sourceBits));
        set.labels.push_back(static_cast<std::uint8_t>(classes.values[set.labels.size()]));
    }
    checkPictureSet(set);
    if (set.sourceBits > 0 && set.sourceBits < 16) {
        warnings.push_back(fmt::format("The 16-bit images use only {} bits, so {} is taken as white.", set.sourceBits,
                                       (1 << set.sourceBits) - 1));
    }
    return set;
}

}  // namespace

bool isPicturePath(const std::string& path) {
    const std::string lower = "/" + asciiLower(path);
    return lower.find("/.") == std::string::npos &&
           (lower.ends_with(".png") || lower.ends_with(".jpg") || lower.ends_with(".jpeg"));
}

std::vector<std::string> skippedNotice(const std::vector<std::string>& paths, std::string_view kind,
                                       std::string_view noun) {
    if (paths.empty()) {
        return {};
    }
    return {fmt::format("Skipped {}{} {}.", counted(paths.size(), fmt::format("{} {}", kind, noun)),
                        paths.size() > 1 ? ", such as" : ":",
                        inQuotes(paths.back().substr(paths.back().rfind('/') + 1)))};
}

LoadedData readPictureFolder(const PictureFolder& folder) {
    LoadedData loaded;
    try {
        loaded.data = pictureData(std::make_shared<PictureSet>(setInFolder(folder, loaded.warnings)), folder.name);
    } catch (const InputError& error) {
        throw InputError(joined(concatenated({fmt::format("Cannot use {}: {}", inQuotes(folder.name), error.what())},
                                             loaded.warnings),
                                " "),
                         error.code);
    }
    return loaded;
}

}  // namespace credence
