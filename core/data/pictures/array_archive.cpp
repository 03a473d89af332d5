#include "core/data/pictures/array_archive.h"

#include <fmt/ranges.h>

#include "core/base/cancellation.h"
#include "core/base/scanner.h"

namespace credence {
namespace {

/// One `.npy`: a magic word, a version, the length of a header in Python's notation, the header, and the values.
class NumPyArray {
public:
    NumPyArray(const std::vector<ArchivedFile>& files, std::string arrayName) : name(std::move(arrayName)) {
        const auto found =
            std::ranges::find(files, name + ".npy", [](const ArchivedFile& file) { return asciiLower(file.name); });
        if (found == files.end()) {
            throw InputError(
                fmt::format("it has no array {}. It needs train_images, train_labels, test_images and test_labels.",
                            inQuotes(name)));
        }
        file_ = &*found;
        const std::string header = rewind();
        type = valueOf(header, "descr").takeRun("<>|=abcdefghijklmnopqrstuvwxyzOSUV0123456789");
        for (Scanner sizes = valueOf(header, "shape"); !sizes.rest.empty() && !sizes.take(")"); sizes.takeRun("L, ")) {
            shape.push_back(sizes.takeNumber(1, 9));
            refuseUnless(shape.back() >= 0, "is damaged");
        }
        refuseUnless(type.find('O') == std::string::npos,
                     "holds pickled Python objects, which are never opened. Save plain arrays of one size");
        refuseUnless(!valueOf(header, "fortran_order").take("True"),
                     "is stored column by column. Pass it through numpy.ascontiguousarray before saving");
    }

    void refuseUnless(bool sound, const std::string& fault) const {
        if (!sound) {
            throw InputError(fmt::format("its array {} {}.", inQuotes(name), fault));
        }
    }
    std::string shapeText() const { return fmt::format("({})", fmt::join(shape, ", ")); }
    /// As NumPy calls it.
    std::string typeText() const {
        static const std::map<char, std::string> kinds{{'u', "uint"}, {'i', "int"}, {'f', "float"}};
        return type.size() == 3 && kinds.contains(type[1]) ? kinds.at(type[1]) + std::to_string(8 * itemBytes())
                                                           : inQuotes(type);
    }
    bool holdsWholeNumbers() const {
        return type.size() == 3 && std::string_view("uib").find(type[1]) != std::string_view::npos &&
               std::string_view("1248").find(type[2]) != std::string_view::npos;
    }
    /// Before anything is allocated by the shape.
    void checkSize() const {
        refuseUnless(std::accumulate(shape.begin(), shape.end(), 1.0 * itemBytes(), std::multiplies()) <= file_->size,
                     "is cut short");
    }

    /// Goes to the first value, and gives the header.
    std::string rewind() {
        reader_ = file_->open();
        const std::vector<std::uint8_t> start = bytes(8);
        refuseUnless(std::ranges::equal(std::span(start).subspan(1, 5), std::string_view("NUMPY")),
                     "is no NumPy array");
        const std::vector<std::uint8_t> length = bytes(start[6] == 1 ? 2 : 4);
        const std::vector<std::uint8_t> header = bytes(length[0] + std::size_t{256} * length[1]);
        return {header.begin(), header.end()};
    }
    std::vector<std::uint8_t> bytes(std::size_t count) {
        std::vector<std::uint8_t> read(count);
        refuseUnless(reader_(read) == count, "is damaged or cut short");
        return read;
    }
    std::vector<std::int64_t> wholeNumbers(std::size_t count) {
        const int size = itemBytes();
        const std::vector<std::uint8_t> read = bytes(count * size);
        std::vector<std::int64_t> numbers(count);
        for (std::size_t i = 0; i < count; ++i) {
            for (int place = 0; place < size; ++place) {
                const int byte = read[i * size + (type[0] == '>' ? place : size - 1 - place)];
                numbers[i] = numbers[i] << 8 | (place == 0 && type[1] == 'i' && byte > 127 ? byte - 256 : byte);
            }
        }
        return numbers;
    }

    std::string name;
    std::string type;
    std::vector<int> shape;

private:
    int itemBytes() const { return type.back() - '0'; }
    Scanner valueOf(std::string_view header, const std::string& key) const {
        const std::size_t at = header.find("'" + key + "':");
        refuseUnless(at != std::string_view::npos, "is no NumPy array");
        Scanner value{header.substr(at + key.size() + 3)};
        value.takeRun(" '(");
        return value;
    }

    const ArchivedFile* file_;
    ArchivedFile::Reader reader_;
};

/// The training or the test pictures, with their labels.
struct ArchivePart {
    ArchivePart(const std::vector<ArchivedFile>& files, const std::string& prefix)
        : images(files, prefix + "_images"), labels(files, prefix + "_labels") {
        images.refuseUnless(images.typeText() == "uint8",
                            "holds " + images.typeText() + ", and images must be uint8, from 0 to 255");
        const std::vector<int>& sizes = images.shape;
        const bool grey = sizes.size() == 3 || (sizes.size() == 4 && sizes[3] == 1);
        images.refuseUnless((grey || (sizes.size() == 4 && sizes[3] == 3)) && std::min(sizes[1], sizes[2]) >= 4,
                            "has the shape " + images.shapeText() +
                                ", and images must be (count, height, width) or (count, height, width, 3), of 4 "
                                "pixels a side or more");
        images.refuseUnless(sizes[0] > 0, "is empty");
        images.refuseUnless(1.0 * sizes[1] * sizes[2] <= 5e7, "has images of more than the limit of 50 million pixels");
        shape = {sizes[2], sizes[1], grey ? 1 : 3};

        labels.refuseUnless(labels.holdsWholeNumbers(),
                            "holds " + labels.typeText() + ", and labels must be whole numbers");
        std::vector<int> each = labels.shape;
        if (each.size() > 1 && each.back() == 1) {
            each.pop_back();
        }
        hasMasks = each == std::vector{sizes[0], sizes[1], sizes[2]};
        labels.refuseUnless(
            hasMasks || each == std::vector{sizes[0]},
            fmt::format("has the shape {}. It must be ({}, 1), for one class an image, or ({}, {}, {}), for masks",
                        labels.shapeText(), sizes[0], sizes[0], sizes[1], sizes[2]));
        images.checkSize();
        labels.checkSize();
    }

    int count() const { return images.shape[0]; }

    /// `codes` are the labels' values, in the order in which they are met.
    void readLabels(PictureSet& set, std::vector<std::int64_t>& codes) {
        labels.rewind();
        for (int i = 0; i < count(); ++i) {
            throwIfCancelled();
            const std::vector<std::int64_t> own = labels.wholeNumbers(hasMasks ? shape.pixels() : 1);
            for (std::ptrdiff_t place = 0; place < set.labelsEach(); ++place) {
                // A shrunk mask takes the label under each new pixel's centre.
                const auto [row, column] = std::div(place, std::ptrdiff_t{set.shape.width});
                const std::int64_t code =
                    own[!hasMasks ? 0
                                  : (2 * row + 1) * shape.height / set.shape.height / 2 * shape.width +
                                        (2 * column + 1) * shape.width / set.shape.width / 2];
                appendOnce(codes, code);
                labels.refuseUnless(codes.size() <= maxPictureClasses, "has more than the limit of 100 classes");
                set.labels.push_back(static_cast<std::uint8_t>(std::ranges::find(codes, code) - codes.begin()));
            }
        }
    }

    void readPictures(PictureSet& set) {
        images.rewind();
        for (int i = 0; i < count(); ++i) {
            throwIfCancelled();
            std::vector<std::uint8_t> values = images.bytes(shape.size());
            shape == set.shape ? append(set.values, std::move(values)) : set.add(pixelsFrom(values, shape));
        }
    }

    NumPyArray images;
    NumPyArray labels;
    PictureShape shape;
    bool hasMasks = false;
};

PictureSet setInArchive(const std::vector<ArchivedFile>& files, std::vector<std::string>& warnings) {
    const Numbers sizes = transformed(files, &ArchivedFile::size);
    refuseIf(std::reduce(sizes.begin(), sizes.end()) > maxArchiveBytes, "it unpacks to more than the limit of 2 GB.",
             ErrorCode::PastLimit);
    ArchivePart training(files, "train");
    ArchivePart test(files, "test");
    test.images.refuseUnless(
        test.shape == training.shape,
        "has the shape " + test.images.shapeText() + ", and 'train_images' has " + training.images.shapeText());
    refuseIf(test.hasMasks != training.hasMasks, "only one of train_labels and test_labels holds masks.");
    const std::size_t count = std::size_t{0} + training.count() + test.count();
    checkPictureCount(count);

    PictureSet set{.shape = shrunk(training.shape, training.hasMasks ? maxPictureSide : maxClassifiedSide),
                   .hasMasks = training.hasMasks,
                   .testCount = test.count()};
    std::vector<std::int64_t> codes;
    training.readLabels(set, codes);
    test.readLabels(set, codes);
    std::vector<std::int64_t> sorted = codes;
    std::ranges::sort(sorted);
    for (std::uint8_t& label : set.labels) {
        label = static_cast<std::uint8_t>(std::ranges::lower_bound(sorted, codes[label]) - sorted.begin());
    }
    set.classes = transformed(sorted, [](std::int64_t code) { return std::to_string(code); });
    set.values.reserve(count * set.shape.size());
    training.readPictures(set);
    test.readPictures(set);
    checkPictureSet(set);

    if (set.shape != training.shape) {
        warnings.push_back(fmt::format("The images were shrunk to {}×{} pixels.", set.shape.width, set.shape.height));
    }
    if (std::ranges::count(files, "val_images.npy", &ArchivedFile::name) > 0) {
        warnings.emplace_back("val_images is not used.");
    }
    return set;
}

}  // namespace

ArchivedFile ArchivedFile::holding(std::string name, std::string_view bytes) {
    const auto open = [bytes]() -> Reader {
        return [rest = bytes](std::span<std::uint8_t> into) mutable {
            const std::size_t count = rest.copy(reinterpret_cast<char*>(into.data()), into.size());
            rest.remove_prefix(count);
            return count;
        };
    };
    return {std::move(name), static_cast<double>(bytes.size()), open};
}

LoadedData readArrayArchive(const std::string& name, const std::vector<ArchivedFile>& files) {
    try {
        LoadedData loaded;
        loaded.data = pictureData(std::make_shared<PictureSet>(setInArchive(files, loaded.warnings)), name);
        return loaded;
    } catch (const InputError& error) {
        throw InputError(fmt::format("Cannot use {}: {}", inQuotes(name), error.what()), error.code);
    }
}

}  // namespace credence
