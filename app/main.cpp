#include <QCoreApplication>

#include "app/commands.h"
#include "app/linux/process.h"
#include "app/target.h"
#include "core/base/parallel.h"
#include "core/labs/lab_list.h"
#include "core/math/dense_loops.h"
#include "ui/course_maths/course_maths.h"
#include "ui/maths/mathjax.h"
#include "ui/system/picture_file.h"
#include "ui/system/table_file.h"

namespace credence {
namespace {

struct Subcommand {
    std::string name;
    void (*run)(const Arguments&);
    std::string operand;  // what it needs after its name, if anything
    std::string options;
    bool takesFiles = false;  // after that
};

const std::string tableOptions = "sheet,header,lines,separator,decimal,missing,encoding,case,text,x,y";
const std::string sceneOptions = tableOptions + ",errors,data,test,set,seed,threads";
const std::string viewOptions =
    sceneOptions + ",panel,theme,title,x-label,y-label," + joined(namesOf(figureOptions), ",");
const Subcommand window{"the window", windowCommand, "", viewOptions};
const std::vector<Subcommand> commands{
    {"list", listCommand, "", "json"},
    {"describe", describeCommand, "a lab's name", "json,markdown"},
    {"inspect", inspectCommand, "a table", tableOptions},
    {"eval", evalCommand, "a lab, a lesson, a scene or a table", sceneOptions + ",at,json"},
    {"predict", predictCommand, "a lab, a lesson, a scene or a table", sceneOptions + ",new,output"},
    {"export", exportCommand, "a lab, a lesson, a scene or a table",
     viewOptions + ",output,size,dpi,preset,font-size,no-scene,with-scene,animate,homework,student,content"},
    {"check", checkCommand, "a lesson", "threads"},
    {"mark", markCommand, "a lesson and the handed-in files", "output,threads,roster", true},
    {"typeset", typesetCommand, "a lesson file", ""},
};

void check(const Subcommand& command, const Arguments& arguments) {
    for (const auto& option : arguments.options) {
        if (std::ranges::count(splitList(command.options), option.first) == 0) {
            throw InputError(fmt::format("{} does not apply to {}.", optionText(option.first), command.name));
        }
    }
    const std::size_t most = command.operand.empty() && &command != &window ? 0 : 1;
    if (arguments.words.size() > most && !command.takesFiles) {
        throw InputError(fmt::format("Unexpected argument {}. See credence --help.", inQuotes(arguments.words[most])));
    }
    if (arguments.words.empty() && !command.operand.empty() && !arguments.has("markdown") && !arguments.has("data")) {
        throw InputError(fmt::format("{} needs {}. See credence --help.", command.name, command.operand));
    }
}

void dispatch(Arguments arguments) {
    if (arguments.has("help") || arguments.has("version")) {
        fmt::print("{}", arguments.has("help")
                             ? helpText()
                             : fmt::format("Credence {}\nNumeric path: {}\n", CREDENCE_VERSION, numericPath()));
        return;
    }
    const std::string first = arguments.words.empty() ? "" : arguments.words.front();
    const auto named = std::ranges::find(commands, first, &Subcommand::name);
    if (named != commands.end()) {
        arguments.words.erase(arguments.words.begin());
    } else if (!first.empty()) {
        checkTargetExists(first, namesOf(commands));
    }
    const Subcommand& command = named == commands.end() ? window : *named;
    check(command, arguments);
    if (const auto threads = arguments.wholeNumber("threads", 1, 1024)) {
        setThreadCount(*threads);
    }
    flushDenormals();
    keepFreedMemory();
    command.run(arguments);
    refuseIf(std::fflush(stdout) != 0, "Cannot write to standard output.");
}

}  // namespace
}  // namespace credence

int main(int argc, char** argv) {
    const auto fail = [](const std::exception& error, int status) {
        std::fprintf(stderr, "credence: %s\n", error.what());
        return status;
    };
    try {
        QCoreApplication::setOrganizationName("credence");
        QCoreApplication::setApplicationName("credence");
        QCoreApplication::setApplicationVersion(CREDENCE_VERSION);
        credence::addBuiltInLabs();
        credence::useUnicodeFolding();
        credence::offerBundledPictures();
        credence::offerCourseMaths();
        credence::useMathJax();

        credence::dispatch(credence::Arguments::parse(argc, argv));
        return 0;
    } catch (const credence::Error& error) {
        return fail(error, 2);
    } catch (const std::bad_alloc&) {
        return fail(std::runtime_error(
                        "This needs more memory than the machine has. Use fewer rows or columns, with --lines or --x."),
                    1);
    } catch (const std::exception& error) {
        return fail(error, 1);
    }
}
