#include "app/arguments.h"

#include <QCommandLineParser>

namespace credence {

Arguments Arguments::parse(int argc, char** argv) {
    QCommandLineParser parser;
    parser.addOption(QCommandLineOption(QStringList{"h", "help"}));
    for (const char* name : {"version", "json", "markdown", "no-scene", "with-scene", "homework"}) {
        parser.addOption(QCommandLineOption(name));
    }
    std::vector<std::string> names{"help",     "version",    "json",     "markdown",
                                   "no-scene", "with-scene", "homework", "output"};
    parser.addOption({{"o", "output"}, "", "value"});
    for (const char* name :
         {"data",   "test",      "sheet",    "header",  "lines",   "separator", "decimal", "missing", "x",
          "y",      "set",       "at",       "seed",    "threads", "panel",     "size",    "dpi",     "theme",
          "preset", "font-size", "title",    "x-label", "y-label", "animate",   "across",  "down",    "xlim",
          "ylim",   "x-scale",   "y-scale",  "legend",  "hide",    "label",     "font",    "student", "errors",
          "new",    "content",   "encoding", "case",    "text",    "style",     "roster"}) {
        parser.addOption({name, "", "value"});
        names.emplace_back(name);
    }
    QStringList given;
    for (int i = 0; i < argc; ++i) {
        given << QString::fromLocal8Bit(argv[i]);
    }
    if (!parser.parse(given)) {
        if (parser.unknownOptionNames().empty()) {
            throw InputError(parser.errorText().toStdString());
        }
        std::ranges::transform(names, names.begin(), optionText);
        throw InputError(unknownName("option", "--" + parser.unknownOptionNames().front().toStdString(), names),
                         ErrorCode::UnknownName);
    }

    Arguments arguments;
    for (const QString& word : parser.positionalArguments()) {
        arguments.words.push_back(word.toStdString());
    }
    for (const std::string& name : names) {
        if (!parser.isSet(QString::fromStdString(name))) {
            continue;
        }
        std::vector<std::string>& values = arguments.options[name];
        for (const QString& value : parser.values(QString::fromStdString(name))) {
            values.push_back(value.toStdString());
        }
    }
    return arguments;
}

std::vector<std::string> Arguments::values(const std::string& name) const {
    return has(name) ? options.at(name) : std::vector<std::string>{};
}

std::optional<std::string> Arguments::value(const std::string& name) const {
    return values(name).empty() ? std::nullopt : std::optional(options.at(name).back());
}

std::optional<int> Arguments::wholeNumber(const std::string& name, int low, int high) const {
    const auto text = value(name);
    if (!text) {
        return std::nullopt;
    }
    const auto number = parseNumber(*text);
    if (!number || *number < low || *number > high || *number != std::floor(*number)) {
        throw InputError(
            fmt::format("--{} must be a whole number from {} to {}, not {}.", name, low, high, inQuotes(*text)));
    }
    return static_cast<int>(*number);
}

TypedRules Arguments::typedRules() const {
    TypedRules typed;
    for (const char* name : ReadingRules::names) {
        if (const auto text = value(name)) {
            typed[name] = *text;
        }
    }
    return typed;
}

FigureTexts Arguments::figureTexts() const {
    FigureTexts texts;
    for (const std::string& name : concatenated(namesOf(figureOptions), {"title", "x-label", "y-label"})) {
        if (has(name)) {
            const bool isList = name == "hide" || name == "label" || name == "style" || name.ends_with("lim");
            texts[name] = isList ? joined(values(name), name == "hide" ? "," : ";") : *value(name);
        }
    }
    return texts;
}

std::string optionText(const std::string& name) {
    return "--" + name;
}

std::string helpText() {
    return R"(Credence: Bayesian machine learning, live.

  credence [TARGET] [options]              open the window
  credence list [--json]                   labs, lessons and data sets
  credence describe LAB [--json]           a lab's parameters, results and panels
  credence describe --markdown             the reference page for all labs
  credence inspect FILE [--x] [--y]        how a table or a set of pictures is read
  credence eval TARGET [options]           fit, and print the results as JSON
  credence predict TARGET [options] --new FILE -o FILE.csv   fit, and write the new rows with their predictions
  credence export TARGET [options] -o FILE write .png, .svg, .pdf, .gif, .mp4, .csv, .py, .html, .json or .credence
  credence typeset FILE                    store a lesson's typeset maths and its images in its file
  credence check LESSON                    list what is broken in a lesson
  credence mark LESSON FILES... -o FILE    mark handed-in files, or a folder of them, into a CSV

A TARGET is a lab's name, a lesson's name (name:3 for a step), a .credence file, an exported PNG or SVG, or a table.
A whole lesson exports to .pdf as a handout, or with --preset slide as slides, to .ipynb as a Jupyter notebook, and to .zip as a SCORM package. 'course' exports to .pdf as a book.
Any TARGET, or 'course', exports to .html as a web page that needs no network. 'studio' is the page in which to write and mark lessons,
and 'embed' exports to .js as a script that puts live figures in other pages. Only the window needs a display.

Options
  --data FILE       a table, whose last usable column is the target; a picture, a folder of classes, or an .npz
  --test FILE       held-out rows for evaluate, instead of random splits
  --sheet NAME      of an .xlsx, by name or by position from 1
  --header LINE     the line of the columns' names, or 0 for none
  --lines FROM:TO   the lines to read, as in 5:40 or 5:
  --separator C     one character, or tab, space or none
  --decimal C       . or ,
  --missing=CODES   what means missing, in place of the usual codes, as in --missing=-999,NA
  --encoding NAME   of a table that is not UTF-8, as in windows-1252
  --case keep|fold  whether categories that differ only in letter case are distinct
  --text COLUMNS    reads these as categories, whatever they look like
  --x COLUMNS       the inputs, by name in any letter case or by position from 1
  --y COLUMN        the target, likewise
  --errors COLUMN   each row's known standard deviation; by default the target's name with _err, _error, _sd or _se
  --set NAME=VALUE  a parameter; repeat it, in any order. Along dates, a length can be a duration: period=1d
  --at=LIST         where eval predicts, as in --at=-1,0.5, in groups for several inputs; the plot's grid by default
  --seed N          picks the synthetic points and the draws
  --threads N       the answer is the same with any number
  --panel NAME      one panel instead of the page
  --size WxH        in pixels (1600x900, the default), or as 8.5x6cm, 85x60mm or 4x3in
  --dpi N           of a PNG; 300 for a size in cm, mm or in
  --theme NAME      light, dark or print
  --preset NAME     slide, column or two-columns: a size, a resolution and a font size. paper is a column in a serif font
  --font-size PT    of the axis labels; by default, type grows with the page
  --title TEXT, --x-label TEXT, --y-label TEXT   for the main panel; '' removes one
  --across NAME=A,B,C, --down NAME=A,B   small multiples of the main panel; NAME is a parameter, panel or lab
  --xlim=LOW,HIGH, --ylim=LOW,HIGH       for the main panel, or as PANEL:LOW,HIGH for another
  --x-scale log, --y-scale log
  --legend PLACE    above, right, inside, none, or a corner such as lower-right
  --hide LAYERS     as in probe,draws
  --label LAYER=TEXT   a layer's, or the title's, x-axis's or y-axis's, with maths between dollar signs
  --font NAME       an installed one
  --style NAME=VALUE   repeat it: grid, frame, line-width, marker-size, x-ticks, y-ticks, colour.LAYER, dashes.LAYER
  --homework        a lesson without its answers, as .html, .pdf or .credence
  --roster FILE     for mark: a gradebook's CSV from Moodle or Canvas, to fill in
  --student NAME    whose numbers a personal PDF sheet has
  --content NAME    in glm and model: summary or draws for a CSV; pymc or figure for a .py. A .stan gets its data beside it
  --with-scene      embeds the scene and its data in a PNG or SVG of your own data, so that it reopens
  --no-scene        leaves the scene out of a PNG or SVG of built-in data too
  --animate NAME=FROM:TO:FRAMES   a parameter, or training in per cent, for .gif, .mp4, .pdf or frame-%03d.png
  --help, --version

Examples
  credence measurements.csv
  credence eval gp --data measurements.csv --set optimize=true --at=0.5,1.4
  credence predict photos --new more-photos -o classes.csv
  credence export evaluate --data train.csv --test test.csv --set method=gp -o predictions.csv
  credence export gp --animate length_scale=0.03:1:40 --size 800x450 -o sweep.gif
  credence export bayes-rule -o handout.pdf
  credence export course -o course.html
  credence export linear --set basis=polynomial --set size=4 -o cubic.pdf
  credence export gp --set dataset=nile --panel prediction --size 8.5x6cm --theme print -o nile.svg

The exit status is 0 on success, 2 for bad input, and 1 for any other failure.
)";
}

}  // namespace credence
