#include "ui/system/output_file.h"

#include "core/course/sharing.h"
#include "ui/system/files.h"

namespace credence {

std::string companionPath(const Scene& scene, const Output& output, const std::string& path) {
    if (output.companion.empty()) {
        return "";
    }
    const Output& companion = findNamed(findLab(scene.lab).outputs, output.companion, "content");
    return path.substr(0, path.rfind('.') + 1) + companion.name + "." + companion.extension;
}

std::vector<std::string> writeOutput(const Scene& scene, const Output& output, const std::string& path,
                                     const std::vector<std::string>& inputs) {
    if (extensionOf(path) != output.extension) {
        throw InputError(fmt::format("For {}, end the file's name in .{}.", output.name, output.extension));
    }
    refuseToShadowPackage(path);
    std::ranges::for_each(inputs, std::bind_front(refuseToOverwrite, path));
    std::vector<std::string> notices;
    const std::string text = outputText(scene, output, notices);
    if (!output.companion.empty()) {
        const Output& companion = findNamed(findLab(scene.lab).outputs, output.companion, "content");
        const std::string beside = companionPath(scene, output, path);
        append(notices, writeOutput(scene, companion, beside, inputs));
        notices.push_back(fmt::format("It needs {}, which is saved beside it.", inQuotes(fileNameOf(beside))));
    }
    writeAtomically(path, text);
    return notices;
}

}  // namespace credence
