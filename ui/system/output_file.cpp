#include "ui/system/output_file.h"

#include "ui/system/files.h"

namespace credence {

std::vector<std::string> writeOutput(const Scene& scene, const Output& output, const std::string& path,
                                     const std::vector<std::string>& inputs) {
    if (extensionOf(path) != output.extension) {
        throw InputError(fmt::format("For {}, end the file's name in .{}.", output.name, output.extension));
    }
    std::ranges::for_each(inputs, std::bind_front(refuseToOverwrite, path));
    std::vector<std::string> notices;
    const std::string text = output.make(scene, notices);
    if (!output.companion.empty()) {
        const Output& companion = findNamed(findLab(scene.lab).outputs, output.companion, "content");
        const std::string beside = path.substr(0, path.rfind('.') + 1) + companion.name + "." + companion.extension;
        append(notices, writeOutput(scene, companion, beside, inputs));
        notices.push_back(fmt::format("It needs {}, which is saved beside it.", inQuotes(fileNameOf(beside))));
    }
    writeAtomically(path, text);
    return notices;
}

}  // namespace credence
