#include "core/data/tables/text_column.h"

#include <unordered_map>

#include "core/base/cancellation.h"
#include "core/base/option_names.h"

namespace credence {
namespace {

std::string (*textFolding)(std::string_view, Folding) = [](std::string_view text, Folding folding) {
    return joined(splitList(folding >= Folding::LetterCase ? asciiLower(text) : std::string(text), ' '), " ");
};

bool isCapital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

bool isSmallLetter(char letter) {
    return letter >= 'a' && letter <= 'z';
}

/// Any character beyond ASCII counts as a letter.
bool isPartOfWord(char letter) {
    return isCapital(letter) || isSmallLetter(letter) || (letter & 0x80) != 0;
}

std::vector<std::string> wordsIn(std::string_view text) {
    std::string spaced(text);
    std::ranges::replace_if(spaced, std::not_fn(isPartOfWord), ' ');
    return splitList(spaced, ' ');
}

/// Small letters, capitals, or a capital and then small letters.
bool hasUsualCase(std::string_view word) {
    return std::ranges::none_of(word, isSmallLetter) || std::ranges::none_of(word.substr(1), isCapital);
}

bool isLongerThanCode(const std::string& word) {
    static const std::set<std::string> shortWords{"no", "ok", "on", "up", "ja", "si", "sí", "да"};
    const std::string folded = comparable(word);
    const auto letters = std::ranges::count_if(folded, [](char byte) { return (byte & 0xC0) != 0x80; });
    const bool repeatsOneLetter = folded.find_first_not_of(folded.front()) == std::string::npos;
    return shortWords.contains(folded) || (letters > 2 && !repeatsOneLetter);
}

/// Without stray marks at its ends, and without the marks and spaces between two letters. Signs such as + and < stay.
std::string withoutPunctuation(std::string_view text) {
    constexpr std::string_view strayMarks = " .,;:!?'\"`*_";
    constexpr std::string_view joiningMarks = " .-_'";
    text.remove_suffix(text.size() - (text.find_last_not_of(strayMarks) + 1));
    std::string bare;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool beforeWord = at + 1 < text.size() && (isPartOfWord(text[at + 1]) || text[at + 1] == ' ');
        const bool isStray = bare.empty()
                                 ? strayMarks.find(text[at]) != std::string_view::npos
                                 : joiningMarks.find(text[at]) != std::string_view::npos && isPartOfWord(bare.back());
        if (!isStray || !beforeWord) {
            bare += text[at];
        }
    }
    return bare;
}

/// The cells that are written in one way, but for spacing and Unicode form.
struct Spelling {
    std::string_view text;
    std::size_t firstRow = 0;
    double code = NAN;
};

/// Spellings that differ only in letter case, by their text with its case kept.
using CaseVariants = std::map<std::string, Spelling>;

std::string bothIn(const TableColumn& column, std::string_view first, std::string_view second) {
    return fmt::format("{} and {} in column {}", inQuotes(first), inQuotes(second), inQuotes(column.name));
}

/// Makes them one label, or a label each. It gives the notice of a merge that the user did not ask for.
std::string addLabels(TableColumn& column, CaseVariants& variants, LetterCase letterCase) {
    const bool evident = variants.size() > 1 &&
                         std::ranges::all_of(variants, [](const auto& entry) { return isPlainWord(entry.first); });
    const bool merges = letterCase == LetterCase::Fold || (letterCase == LetterCase::Guess && evident);
    if (merges) {
        const auto rowOf = [](const auto& entry) { return entry.second.firstRow; };
        column.labels.emplace_back(std::ranges::min_element(variants, {}, rowOf)->second.text);
    }
    for (auto& entry : variants) {
        if (!merges) {
            column.labels.emplace_back(entry.second.text);
        }
        entry.second.code = static_cast<double>(column.labels.size() - 1);
    }
    if (variants.size() == 1 || letterCase != LetterCase::Guess) {
        return {};
    }
    const std::string both = bothIn(column, variants.begin()->second.text, variants.rbegin()->second.text);
    if (evident) {
        return both + worded(" were read as the same. [--case keep] makes them two categories.");
    }
    if (column.labelFault.empty()) {
        column.labelFault = both + worded(
                                       " differ only in letter case. Give [--case keep] if they are different, or "
                                       "[--case fold] if they are the same.");
    }
    return {};
}

void noteNearTwins(TableColumn& column, const std::map<std::string, CaseVariants>& words) {
    std::map<std::string, std::string_view> met;
    for (const auto& [folded, variants] : words) {
        const std::string_view text = variants.begin()->second.text;
        if (const auto [twin, isNew] = met.try_emplace(withoutPunctuation(folded), text);
            !isNew && !twin->first.empty()) {
            column.warnings.push_back(
                bothIn(column, twin->second, text) +
                " were read as two categories. If they are the same, correct one of them in the file.");
            return;
        }
    }
}

}  // namespace

void setTextFolding(std::string (*fold)(std::string_view, Folding)) {
    textFolding = fold;
}

std::string comparable(std::string_view text) {
    return textFolding(text, Folding::LetterCase);
}

std::string searchable(std::string_view text) {
    return textFolding(text, Folding::Accents);
}

bool isPlainWord(std::string_view text) {
    const std::vector<std::string> words = wordsIn(text);
    return std::ranges::all_of(words, hasUsualCase) && std::ranges::any_of(words, isLongerThanCode);
}

void labelCells(TableColumn& column, const std::vector<std::string_view>& cells, LetterCase letterCase) {
    std::map<std::string, CaseVariants> words;
    std::unordered_map<std::string_view, const Spelling*> byText;
    for (std::size_t row = 0; row < cells.size(); ++row) {
        const std::string_view cell = cells[row];
        if (!cell.empty() && !byText.contains(cell)) {
            throwIfCancelled();
            byText[cell] = &words[comparable(cell)]
                                .try_emplace(textFolding(cell, Folding::SpacingAndUnicodeForms), Spelling{cell, row})
                                .first->second;
        }
    }
    bool noted = false;
    for (auto& entry : words) {
        std::string notice = addLabels(column, entry.second, letterCase);
        if (!notice.empty() && !std::exchange(noted, true)) {
            column.warnings.push_back(std::move(notice));
        }
    }
    noteNearTwins(column, words);
    for (const std::string_view cell : cells) {
        column.values.push_back(cell.empty() ? NAN : byText.at(cell)->code);
    }
}

LabelMatcher::LabelMatcher(const std::vector<std::string>& known, LetterCase letterCase) : letterCase_(letterCase) {
    for (std::size_t position = 0; position < known.size(); ++position) {
        exact_.try_emplace(textFolding(known[position], Folding::SpacingAndUnicodeForms), position);
        folded_.emplace(comparable(known[position]), position);
    }
}

std::optional<std::size_t> LabelMatcher::find(const std::string& label) const {
    if (const auto same = exact_.find(textFolding(label, Folding::SpacingAndUnicodeForms)); same != exact_.end()) {
        return same->second;
    }
    const bool merges = letterCase_ == LetterCase::Fold || (letterCase_ == LetterCase::Guess && isPlainWord(label));
    const std::string folded = comparable(label);
    return merges && folded_.count(folded) == 1 ? std::optional(folded_.find(folded)->second) : std::nullopt;
}

}  // namespace credence
