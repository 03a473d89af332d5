#include "app/commands.h"
#include "app/target.h"
#include "core/engine/editing.h"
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
    target.learn();
    takeTrigger(target.scene);
    append(target.warnings, writePredictions(target.scene, *rows, arguments.readingRules().formOnly(), *path));
    target.printWarnings();
}

}  // namespace credence
