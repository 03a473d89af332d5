#pragma once

#include "core/data/tables/table.h"

namespace credence {

/// The same for spellings that differ only in letter case, spacing or Unicode form.
std::string comparable(std::string_view text);
/// The same without accents too, so that "matern" finds "Matérn".
std::string searchable(std::string_view text);

/// Which differences between texts are removed. Each level includes those before it.
enum class Folding { SpacingAndUnicodeForms, LetterCase, Accents };

/// Unicode's tables are the platform's, so each front end supplies its own folding before it reads a table. Until
/// then only ASCII is folded.
void setTextFolding(std::string (*fold)(std::string_view text, Folding folding));

/// Whether text that differs from another only in letter case is evidently the same word, as with Yes, yes and YES.
/// It is not for a code such as Aa or AaBb, whose letter case can carry meaning.
bool isPlainWord(std::string_view text);

/// Gives the column its sorted labels and each cell's place among them. An empty cell is missing.
void labelCells(TableColumn& column, const std::vector<std::string_view>& cells, LetterCase letterCase);

/// Finds the labels of a second table among those of the first.
class LabelMatcher {
public:
    LabelMatcher(const std::vector<std::string>& known, LetterCase letterCase);

    /// The position of the same label, or else of the only one that the rule for letter case would merge it with.
    std::optional<std::size_t> find(const std::string& label) const;

private:
    LetterCase letterCase_;
    std::map<std::string, std::size_t> exact_;
    std::multimap<std::string, std::size_t> folded_;
};

}  // namespace credence
