#include <cstring>

#include "core/data/pictures/array_archive.h"
#include "core/data/pictures/png_header.h"
#include "core/engine/new_rows.h"
#include "ui/web/bridge/commands.h"
#include "ui/web/bridge/wire.h"

namespace credence {
namespace {

LoadedData archiveIn(const Json& message, std::string_view bytes) {
    std::vector<ArchivedFile> files;
    for (const std::string_view part : partsOf(message, bytes)) {
        files.push_back(ArchivedFile::holding(textAt(message.at("files").at(files.size()), "name"), part));
    }
    return readArrayArchive(textAt(message, "name"), files);
}

PictureFolder folderIn(const Json& message, std::string_view bytes) {
    const Json& files = message.at("files");
    return {textAt(message, "name"), transformed(files, [](const Json& file) { return textAt(file, "name"); }),
            [&files, parts = partsOf(message, bytes)](std::size_t file) {
                return DecodedPicture{.pixels = {files.at(file).at("width"), {parts[file].begin(), parts[file].end()}},
                                      .bits = files.at(file).at("bits")};
            }};
}

/// The bytes are the data, and then each class's samples.
Reply previewOf(const LoadedData& loaded) {
    const PicturePreview preview(*loaded.data.pictures);
    Reply reply{.bytes = toWire(loaded.data)};
    reply.json = {{"lab", defaultLab(schema::taking(*loaded.data.pictures)).name},
                  {"summary", preview.summary},
                  {"warnings", joined(loaded.warnings, " ")}};
    for (const PicturePreview::Class& each : preview.classes) {
        reply.json["classes"].push_back({{"name", each.name},
                                         {"training", withThousands(each.training)},
                                         {"test", withThousands(each.test)},
                                         {"at", reply.bytes.size()},
                                         {"width", each.samples.width},
                                         {"height", each.samples.height()}});
        reply.bytes.append(each.samples.rgb.begin(), each.samples.rgb.end());
    }
    return reply;
}

Reply pngHeaderOf(const Json& message, std::string_view file) {
    const PngHeader header = readPngHeader(file).value_or(PngHeader{});
    checkPixelCount(textAt(message, "name"), header.width, header.height);
    return {{{"bitDepth", header.bitDepth},
             {"orientation", header.orientation},
             {"exifStart", header.exifStart},
             {"exifEnd", header.exifEnd}}};
}

/// The bytes are the next strip of a picture's rows. The reply to the last strip is the small picture.
Reply shrinkStrip(const Json& message, std::string_view bytes) {
    static std::optional<PictureShrinker> shrinker;
    if (message.at("first")) {
        checkPixelCount(textAt(message, "name"), message.at("width"), message.at("height"));
        shrinker.emplace(message.at("width"), message.at("height"), message.at("longest"));
    }
    if (message.at("deep")) {
        std::vector<std::uint16_t> samples(bytes.size() / 2);
        std::memcpy(samples.data(), bytes.data(), 2 * samples.size());
        shrinker.value().addRows(samples);
    } else {
        shrinker.value().addRows(std::span(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()));
    }
    if (!message.at("last")) {
        return {};
    }
    const auto [pixels, bits] = shrinker.value().finish(message.at("orientation"));
    return {{{"width", pixels.width}, {"bits", bits}}, {pixels.rgb.begin(), pixels.rgb.end()}};
}

}  // namespace

std::optional<Reply> pictureCommand(const std::string& name, const Json& message, std::string_view bytes) {
    if (name == "pngHeader") {
        return pngHeaderOf(message, bytes);
    }
    if (name == "shrinkStrip") {
        return shrinkStrip(message, bytes);
    }
    if (name == "offerPictures") {
        offerPictures(textAt(message, "name"), [set = archiveIn(message, bytes).data.pictures] { return *set; });
        return Reply();
    }
    if (name == "readArchive" || name == "readFolder") {
        return previewOf(name == "readArchive" ? archiveIn(message, bytes)
                                               : readPictureFolder(folderIn(message, bytes)));
    }
    if (name != "predictPictures") {
        return std::nullopt;
    }
    Reply reply;
    NewRows rows(fromWire<Scene>(bytes.substr(0, message.at("sceneBytes"))),
                 [&](std::string_view piece) { reply.bytes += piece; });
    rows.readPictures(folderIn(message, bytes.substr(message.at("sceneBytes"))));
    reply.json["notices"] = joined(rows.notices(), " ");
    return reply;
}

}  // namespace credence
