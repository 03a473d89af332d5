#include "app/commands.h"
#include "app/target.h"
#include "core/engine/editing.h"
#include "core/live/prediction_scene.h"
#include "ui/system/files.h"
#include "ui/system/prediction_file.h"

namespace credence {

void predictCommand(const Arguments& arguments) {
    const auto rows = arguments.value("new");
    const auto path = arguments.value("output");
    if (!rows || !path) {
        throw InputError("predict needs the new rows and a file to write: add --new FILE -o FILE.csv.");
    }
    refuseIf(extensionOf(*path) != "csv", "predict writes CSV: end the file's name in .csv.");
    for (const std::string& input : concatenated(arguments.values("data"), arguments.values("test"), arguments.words)) {
        refuseToOverwrite(*path, input);
    }
    Target target(arguments, Target::Purpose::Prediction);
    if (const std::size_t unseen = unseenRows(target.scene); unseen > 0) {
        target.warnings.push_back(
            fmt::format("The fit leaves out the last {} of the data. --set seen={} uses them all.",
                        counted(unseen, "row"), target.scene.data->size()));
    }
    target.learn();
    takeTrigger(target.scene);
    append(target.warnings, writePredictions(target.scene, *rows, arguments.readingRules().formOnly(), *path));
    target.printWarnings();
}

}  // namespace credence
