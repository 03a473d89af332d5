#include "core/engine/new_rows.h"

#include "core/base/cancellation.h"
#include "core/base/parallel.h"
#include "core/data/tables/column_reader.h"
#include "core/data/tables/delimited_text.h"
#include "core/data/tables/text_column.h"
#include "core/data/tables/written_numbers.h"

namespace credence {
namespace {

/// Unlike csvText() it adds no apostrophe, since the cell is the user's own and comes back as it was.
std::string ownCell(std::string_view text) {
    return text.find_first_of(",\"\r\n") == std::string_view::npos
               ? std::string(text)
               : '"' + replaced(std::string(text), "\"", "\"\"") + '"';
}

/// The length of the whole rows at the start of `text`. A quote that nothing closes is a letter of its cell.
std::size_t wholeRows(std::string_view text) {
    std::size_t outside = 0;
    std::size_t any = 0;
    bool quoted = false;
    for (std::size_t at = 0; at + 1 < text.size(); ++at) {
        quoted = quoted != (text[at] == '"');
        if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n')) {
            any = at + 1;
            outside = quoted ? outside : any;
        }
    }
    return any - outside > 500'000 ? any : outside;
}

template <typename Type>
const Type* resultNamed(const Results& results, const std::string& name) {
    const auto found = std::ranges::find(results, name, &Results::value_type::first);
    return found == results.end() ? nullptr : &std::get<Type>(found->second);
}

}  // namespace

NewRows::NewRows(Scene scene, Sink write) : scene_(std::move(scene)), write_(std::move(write)) {
    refuseIf(scene_.data && scene_.data->pictures && scene_.data->pictures->hasMasks,
             "predict gives each image one class, and makes no masks. eval gives a test image's mask.");
    if (!findLab(scene_.lab).predictsRows()) {
        throw InputError(
            fmt::format("The {} lab predicts no rows of a table. Try gp, classify or evaluate.", scene_.lab));
    }
}

void NewRows::fit() {
    const Lab& lab = findLab(scene_.lab);
    run_ = lab.predicting.start != nullptr ? lab.predicting.start(scene_) : lab.start(scene_, nullptr);
    for (const PanelSpec& panel : lab.panels) {
        scene_.view.panels[panel.name] = false;
    }
    while (run_->stage(scene_) == Run::Stage::Fitting) {
        throwIfCancelled();
        run_->step(scene_);
    }
}

void NewRows::readPictures(const PictureFolder& folder) {
    refuseIf(!scene_.data->pictures, "This lab predicts the rows of a table, not images.");
    std::vector<std::size_t> files;
    std::vector<std::string> strays;
    for (std::size_t file = 0; file < folder.paths.size(); ++file) {
        isPicturePath(folder.paths[file]) ? files.push_back(file) : strays.push_back(folder.paths[file]);
    }
    if (files.empty() || files.size() > maxPictures) {
        throw InputError(fmt::format("{} must hold from 1 to {} PNG or JPEG files.", inQuotes(folder.name),
                                     withThousands(maxPictures)));
    }
    fit();
    const PictureShape shape = scene_.data->pictures->shape;
    const std::string names = answersAt(Numbers(shape.size()), 0).front();
    noAnswer_ = std::string(splitCells(names, ',', 1).cellCount(0) - 1, ',');
    write_("file" + names + "\n");
    std::vector<std::string> damaged;
    constexpr std::size_t atOnce = 256;
    for (std::size_t first = 0; first < files.size(); first += atOnce) {
        std::vector<Pixels> pictures(std::min(atOnce, files.size() - first));
        parallelFor(std::ssize(pictures), [&](std::ptrdiff_t i) {
            pictures[i] = folder.decode(files[first + i]).onScaleOf(scene_.data->pictures->sourceBits);
        });
        Numbers places(pictures.size() * shape.size());
        for (std::ptrdiff_t i = 0; i < std::ssize(pictures); ++i) {
            if (pictures[i].width > 0) {
                std::ranges::copy(fitted(pictures[i], shape), places.begin() + i * shape.size());
            }
        }
        const std::vector<std::string> answers = answersAt(places, pictures.size());
        for (std::size_t i = 0; i < pictures.size(); ++i) {
            const std::string& path = folder.paths[files[first + i]];
            if (pictures[i].width == 0) {
                damaged.push_back(path);
            }
            write_(csvText(path) + (pictures[i].width == 0 || answers[i + 1].empty() ? noAnswer_ : answers[i + 1]) +
                   "\n");
        }
    }
    notices_ =
        concatenated(skippedNotice(strays, "stray", "file"), skippedNotice(damaged, "damaged or oversized", "image"));
}

void NewRows::begin(const Table& table) {
    refuseIf(scene_.data->pictures != nullptr, "This lab predicts a folder of images, not a table.");
    const Dataset& data = *scene_.data;
    const Lab& lab = findLab(scene_.lab);
    for (std::size_t i = 0; i < data.inputs.size(); ++i) {
        wanted_.push_back({i});
    }
    wanted_ = lab.predicting.inputs != nullptr ? lab.predicting.inputs(scene_) : wanted_;
    inputs_ = transformed(wanted_, [&](const RowInput& input) {
        return matchingColumn(table, data, input.column, lab.predicting.inputs != nullptr ? 0 : wanted_.size());
    });
    width_ = table.columns.size();
    firstLine_ = table.lines.front();
    notices_ = table.warnings;
    if (data.hasErrors()) {
        notices_.emplace_back("total_sd, low and high are for a row with no error bar: add a row's own in quadrature.");
    }

    fit();
    // Only the names count, so the place need only be one that the lab takes.
    const Numbers anyPlace = transformed(wanted_, [&](const RowInput& input) {
        return data.size() == 0 ? 0 : data.column(input.column).values.front();
    });
    const std::string names = answersAt(lab.predicting.inputs != nullptr ? Numbers{} : anyPlace, 0).front();
    const CellGrid added = splitCells(names, ',', 1);
    noAnswer_ = std::string(added.cellCount(0) - 1, ',');
    for (const std::string& name : added.cells(0)) {
        if (std::ranges::count(table.columns, name, &TableColumn::name) > 0) {
            notices_.push_back(
                fmt::format("The table has a column {} already; the later one is the prediction.", inQuotes(name)));
        }
    }
    write_(joined(transformed(namesOf(table.columns), ownCell), ",") + names + "\n");
}

std::vector<std::string> NewRows::answersAt(const Numbers& places, std::size_t count) const {
    const Results results = run_->results(scene_, places);
    std::vector<std::string> rows(1 + count);
    std::vector<std::size_t> lacking;
    const auto addColumn = [&](const std::string& name, const Numbers& values) {
        rows.front() += "," + csvText(name);
        for (std::size_t row = 0; row < count; ++row) {
            const double value = values[std::min(row, values.size() - 1)];  // a model with no inputs has one answer
            if (std::isnan(value)) {
                lacking.push_back(row);
            }
            fmt::format_to(std::back_inserter(rows[row + 1]), ",{}", value);
        }
    };
    const auto* classes = resultNamed<std::vector<std::string>>(results, "classes");
    if (classes != nullptr) {
        const auto& chances = *resultNamed<std::vector<Numbers>>(results, "probabilities");
        rows.front() = ",class";
        for (std::size_t row = 0; row < count; ++row) {
            rows[row + 1] = "," + csvText(classes->at(std::ranges::max_element(chances[row]) - chances[row].begin()));
        }
        for (std::size_t k = 0; k < classes->size(); ++k) {
            addColumn("p_" + classes->at(k), transformed(chances, [k](const Numbers& row) { return row[k]; }));
        }
    }
    for (const std::string& name :
         splitList(classes != nullptr ? "aleatoric,epistemic" : "mean,epistemic_sd,total_sd,low,high")) {
        addColumn(name, *resultNamed<Numbers>(results, name));
    }
    for (const std::size_t row : lacking) {
        rows[row + 1].clear();
    }
    return rows;
}

Numbers NewRows::valuesOf(const Table& table, const std::vector<std::size_t>& inputs, std::size_t input) {
    const Column& known = scene_.data->column(wanted_[input].column);
    const bool isCategories = known.isText() || !wanted_[input].levels.empty();
    TableColumn column = isCategories ? asCategories(table, inputs[input], LetterCase::Keep)
                                      : settledColumn(table, inputs[input], inputs);
    if (const std::string& fault = isCategories ? column.labelFault : column.fault; !fault.empty()) {
        throw InputError(fmt::format("In {}, {}", inQuotes(table.name), fault));
    }
    if (known.dated && column.type == ColumnType::Number) {
        appendOnce(notices_, fmt::format("The data's column {} holds dates, so its new numbers count as years.",
                                         inQuotes(known.name)));
    }
    std::ranges::for_each(column.warnings, std::bind_front(&NewRows::note, this));
    column.values.resize(table.rows, NAN);
    if (!isCategories) {
        return column.values;
    }
    const Numbers codes = codesOf(column.labels, wanted_[input], table.rules.letterCase);
    return transformed(column.values, [&](double value) {
        return std::isnan(value) ? value : codes[static_cast<std::size_t>(value)];
    });
}

Numbers NewRows::codesOf(const std::vector<std::string>& labels, const RowInput& input, LetterCase letterCase) {
    const Dataset& data = *scene_.data;
    const Column& known = data.column(input.column);
    const std::vector<std::string>& levels = known.isText() ? known.labels : input.levels;
    const Numbers trained = distinctValues(std::span(known.values).first(data.size() - data.testRows));
    const LabelMatcher matcher(levels, letterCase);
    const LevelsByNumber numbered(input.levels);
    return transformed(labels, [&](const std::string& label) -> double {
        const auto found = matcher.find(label);
        if (found && (!known.isText() || std::ranges::binary_search(trained, static_cast<double>(*found)))) {
            return static_cast<double>(*found);
        }
        const std::string subject = fmt::format("Column {} has {}", inQuotes(known.name), inQuotes(label));
        const auto twin = numbered.find(label);
        if (twin && differsOnlyByPointZero(label, levels[*twin])) {
            return static_cast<double>(*twin);
        }
        // A group that is new still has an answer, so there is no need to assume that 1.10 means 1.1.
        if (twin && input.takesNewLabels) {
            note(fmt::format("{}, which was taken as a new group and not as {}.", subject, inQuotes(levels[*twin])));
        } else if (twin) {
            note(fmt::format("{}, which was taken as the level {}.", subject, inQuotes(levels[*twin])));
            return static_cast<double>(*twin);
        } else if (!input.takesNewLabels) {
            note(fmt::format("Column {} has the category {}, which the data lack.", inQuotes(known.name),
                             inQuotes(label)));
        }
        return input.takesNewLabels ? -1 : NAN;
    });
}

void NewRows::note(const std::string& notice) {
    constexpr std::size_t mostNotices = 10;
    if (notices_.size() < mostNotices) {
        appendOnce(notices_, notice);
    }
}

void NewRows::answer(const Table& table, const std::vector<std::size_t>& inputs, const CellGrid& cells) {
    constexpr std::size_t blockRows = 2048;
    std::vector<Numbers> values;
    values.reserve(inputs.size());
    for (std::size_t input = 0; input < inputs.size(); ++input) {
        values.push_back(valuesOf(table, inputs, input));
    }
    for (std::size_t first = 0; first < cells.rows(); first += blockRows) {
        throwIfCancelled();
        Numbers places;
        std::vector<bool> complete;
        for (std::size_t row = first; row < std::min(first + blockRows, cells.rows()); ++row) {
            const auto found = std::ranges::lower_bound(table.lines, cells.line(row));
            const auto index = found - table.lines.begin();
            complete.push_back(
                found != table.lines.end() && *found == cells.line(row) &&
                std::ranges::none_of(values, [&](const Numbers& column) { return std::isnan(column[index]); }));
            for (std::size_t input = 0; complete.back() && input < values.size(); ++input) {
                places.push_back(values[input][index]);
            }
        }
        const std::size_t count = std::ranges::count(complete, true);
        const std::vector<std::string> answers = count == 0 ? std::vector<std::string>{} : answersAt(places, count);
        std::string text;
        for (std::size_t i = 0, next = 1; i < complete.size(); ++i) {
            text += lineOf(cells, first + i, complete[i] ? answers[next++] : "");
        }
        write_(text);
    }
}

std::string NewRows::lineOf(const CellGrid& cells, std::size_t row, const std::string& answers) {
    if (cells.line(row) < firstLine_) {
        return {};
    }
    if (cells.width(row) > width_) {
        throw InputError(fmt::format("Line {} of the new rows has {}, but the table has {}.", cells.line(row),
                                     counted(cells.width(row), "cell"), counted(width_, "column")));
    }
    if (answers.empty() && unanswered_ + heldBack_ == 0) {
        firstUnanswered_ = cells.line(row);
    }
    if (cells.width(row) == 0) {
        ++heldBack_;
        return {};
    }
    std::string text;
    for (unanswered_ += heldBack_ + (answers.empty() ? 1 : 0); heldBack_ > 0; --heldBack_) {
        text += std::string(width_ - 1, ',') + noAnswer_ + "\n";
    }
    for (std::size_t column = 0; column < width_; ++column) {
        text += (column > 0 ? "," : "") + ownCell(cells.cell(row, column));
    }
    return text + (answers.empty() ? noAnswer_ : answers) + "\n";
}

void NewRows::readCells(const Table& table, const CellGrid& cells) {
    begin(table);
    answer(table, inputs_, cells);
}

void NewRows::readText(const std::string& name, const std::function<std::string()>& more, const ReadingRules& rules) {
    std::string waiting;
    const auto nextPart = [&] {
        bool ended = false;
        while (!ended && (waiting.size() < 1'000'000 || wholeRows(waiting) == 0)) {
            refuseIf(waiting.size() > 64'000'000, "A line of the new rows is longer than the limit of 64 MB.",
                     ErrorCode::PastLimit);
            const std::string piece = more();
            waiting += piece;
            ended = piece.empty();
        }
        const std::size_t length = ended ? waiting.size() : wholeRows(waiting);
        std::string part = waiting.substr(0, length);
        waiting.erase(0, length);
        return part;
    };

    // The first part settles how the whole is read.
    std::string part = nextPart();
    const Table head = parseTable(part, name, rules);
    const bool single = head.columns.size() == 1;
    begin(head);
    const CellGrid top = splitEveryRow(part, head.separator, 1, single);
    // Rows that lack their values can stand between the names and the first row that has some.
    for (std::size_t row = top.rows(); row-- > 0;) {
        const bool lacking =
            std::ranges::all_of(inputs_, [&](std::size_t input) { return rules.isMissing(top.cell(row, input)); });
        if (head.headerLine > 0 && top.line(row) > head.headerLine && top.line(row) + 1 == firstLine_ && lacking) {
            --firstLine_;
        }
    }
    answer(head, inputs_, top);

    std::vector<std::size_t> positions(inputs_.size());
    std::iota(positions.begin(), positions.end(), 0);
    for (std::size_t line = 1 + lineCount(part); !(part = nextPart()).empty(); line += lineCount(part)) {
        Table table{.name = name,
                    .separator = head.separator,
                    .cells = std::make_shared<const CellGrid>(splitEveryRow(part, head.separator, line, single)),
                    .rules = rules};
        const CellGrid& cells = *table.cells;
        table.rows = cells.rows();
        if (rules.encoding.empty() && part.find(replacementCharacter) != std::string::npos) {
            appendOnce(notices_, undecodedNotice(name));
        }
        for (std::size_t row = 0; row < cells.rows(); ++row) {
            table.lines.push_back(cells.line(row));
        }
        for (const std::size_t input : inputs_) {
            ReadingRules same = rules;
            same.decimal = rules.decimal ? rules.decimal : head.columns[input].mark;
            table.columns.push_back(readColumn(cells, input, head.columns[input].name, same));
        }
        answer(table, positions, cells);
    }
}

std::vector<std::string> NewRows::notices() const {
    std::vector<std::string> all = concatenated(run_->notices(), notices_);
    if (unanswered_ > 0) {
        all.push_back(fmt::format("There is no prediction for {} without usable inputs, from line {}.",
                                  counted(unanswered_, "row"), firstUnanswered_));
    }
    return all;
}

}  // namespace credence
