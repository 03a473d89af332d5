#include "core/data/pictures/picture_sets.h"

#include <mutex>

#include "core/base/random.h"
#include "core/data/built_in.h"

namespace credence {
namespace {

std::map<std::string, std::function<PictureSet()>> offeredSets;

/// The table's 8×8 counts of ink, from 0 to 16. A third of them, always the same, are for testing.
PictureSet digitPictures() {
    const Dataset table = selectData(parseTable(builtInText("data/digits.csv"), "digits"), {}, schema::table).data;
    PictureSet set{.shape = {8, 8}, .testCount = static_cast<std::ptrdiff_t>(table.size() / 3)};
    for (const std::size_t row : RandomStream(0, "digits").permutation(table.size())) {
        for (const Column& pixel : table.inputs) {
            set.values.push_back(static_cast<std::uint8_t>(std::lround(pixel.values[row] * 255 / 16)));
        }
        set.labels.push_back(static_cast<std::uint8_t>(table.y()[row]));
    }
    set.classes = splitList("0,1,2,3,4,5,6,7,8,9");
    return set;
}

std::vector<PicturePreview::Class> countedClasses(const PictureSet& set) {
    auto classes = transformed(set.classes, [](const std::string& name) { return PicturePreview::Class{name}; });
    const std::ptrdiff_t trainingLabels = set.trainingCount() * set.labelsEach();
    for (std::ptrdiff_t i = 0; i < std::ssize(set.labels); ++i) {
        PicturePreview::Class& counts = classes[set.labels[i]];
        ++(i < trainingLabels ? counts.training : counts.test);
    }
    return classes;
}

Pixels samplesOfClass(const PictureSet& set, std::size_t label) {
    constexpr std::size_t mostSamples = 6;
    std::vector<std::ptrdiff_t> chosen;
    for (std::ptrdiff_t i = 0; i < set.size() && chosen.size() < mostSamples; ++i) {
        if (std::ranges::count(set.labelsOf(i), label) > 0) {
            chosen.push_back(i);
        }
    }
    const auto pictures = transformed(chosen, [&](std::ptrdiff_t i) { return set.pixels(i); });
    Pixels strip{.width = set.shape.width * static_cast<int>(chosen.size())};
    for (int place = 0; place < strip.width * set.shape.height; ++place) {
        const int sample = place % strip.width / set.shape.width;
        const int pixel = place / strip.width * set.shape.width + place % set.shape.width;
        const bool dimmed = set.hasMasks && set.labelsOf(chosen[sample])[pixel] != label;
        for (const int value : std::span(pictures[sample].rgb).subspan(std::size_t{3} * pixel, 3)) {
            const auto shaded = dimmed ? value / 4 : 128 + value / 2;
            strip.rgb.push_back(!set.hasMasks ? value : shaded);
        }
    }
    return strip;
}

}  // namespace

void checkPictureCount(std::size_t count) {
    if (count > maxPictures) {
        throw InputError(
            fmt::format("it has {}, and the limit is {}.", counted(count, "image"), withThousands(maxPictures)),
            ErrorCode::PastLimit);
    }
}

void checkPictureSet(const PictureSet& set) {
    checkPictureCount(set.size());
    const std::size_t most = set.hasMasks ? maxPlaneClasses : maxPictureClasses;
    if (set.classes.size() > most) {
        throw InputError(
            fmt::format("{} more than the limit of {} classes.", set.hasMasks ? "its masks have" : "it has", most),
            ErrorCode::PastLimit);
    }
    if (set.classes.size() == 1) {
        throw InputError(
            fmt::format("it has only one class, {}, so there is nothing to tell apart.", inQuotes(set.classes[0])));
    }
    for (const PicturePreview::Class& counts : countedClasses(set)) {
        if (!set.hasMasks && counts.training + counts.test == 1) {
            throw InputError(fmt::format(
                "its class {} has only one image. It needs one to learn from and one to test on, at the least.",
                inQuotes(counts.name)));
        }
        if (counts.training == 0) {
            throw InputError(fmt::format("its class {} is in no training image.", inQuotes(counts.name)));
        }
    }
    refuseIf(set.testCount == 0 || set.trainingCount() == 0, "it needs images both to learn from and to test on.");
}

void offerPictures(const std::string& name, std::function<PictureSet()> read) {
    offeredSets[name] = std::move(read);
}

bool hasPictures(const std::string& name) {
    return std::ranges::count(packedPictureSets, name) == 0 || offeredSets.contains(name);
}

std::shared_ptr<const PictureSet> bundledPictures(const std::string& name) {
    static const std::map<std::string, std::string> classNames{
        {"clothes", "T-shirt,Trousers,Pullover,Dress,Coat,Sandal,Shirt,Trainer,Bag,Boot"},
        {"brain", "Other,Grey matter,White matter"}};
    static std::map<std::string, std::shared_ptr<const PictureSet>> loaded;
    static std::mutex mutex;
    if (!hasPictures(name)) {
        throw InputError(
            fmt::format("This page does not carry the {0} images. Export one with --set dataset={0}.", name));
    }
    const std::scoped_lock lock(mutex);
    if (!loaded.contains(name)) {
        PictureSet set = classNames.contains(name) ? offeredSets.at(name)() : digitPictures();
        if (classNames.contains(name)) {
            set.classes = splitList(classNames.at(name));
        }
        loaded[name] = std::make_shared<PictureSet>(std::move(set));
    }
    return loaded.at(name);
}

PicturePreview::PicturePreview(const PictureSet& set)
    : summary(fmt::format(
          "{} to learn from and {} to test on, in {}, at {}×{} pixels. There are {} classes, and the table counts {}.",
          counted(set.trainingCount(), "image"), withThousands(set.testCount),
          set.shape.channels == 1 ? "grey" : "colour", set.shape.width, set.shape.height, set.classes.size(),
          set.hasMasks ? "their pixels in the masks" : "their images")),
      classes(countedClasses(set)) {
    for (std::size_t label = 0; label < classes.size(); ++label) {
        classes[label].samples = samplesOfClass(set, label);
    }
}

}  // namespace credence
