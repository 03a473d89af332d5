#pragma once

#include "core/data/dataset.h"

namespace credence {

inline constexpr std::size_t maxPlaneClasses = 5;
inline constexpr std::size_t maxSurfaceInputs = 50;

/// What a lab takes. Readers, data sources and the validator ask for these properties, and know no list of labs.
struct DataSchema {
    enum class Target { Number, Class, Either };

    std::optional<std::size_t> inputs;  ///< So many numeric ones; nothing for any number, numeric or text.
    Target target = Target::Number;     ///< A Class is one of at most `maxPlaneClasses`.
    bool picture = false;               ///< Whether the rows are scribbles on an image.
    bool testRows = false;              ///< Whether rows from a test file may follow.

    bool measured = false;    ///< Whether the target may have error bars, or be counts, or two labels for 0 and 1.
    bool moreInputs = false;  ///< Whether further numeric inputs may follow, up to `maxSurfaceInputs` in all.

    bool allInputs = false;  ///< Whether those are taken without being named.
    /// Whether the inputs are the settings of experiments: one may be text, and a date or a run number is no default.
    bool settings = false;
    /// Whether a formula picks the columns, so that all of them come, with their missing cells.
    bool keepsGaps = false;
    bool takesOneColumn = false;  ///< Whether the target may be all there is.

    enum class Sets { None, Labelled, Masked };
    Sets sets = Sets::None;  ///< Which sets of pictures it takes.

    bool takesTables() const { return !picture && sets == Sets::None; }
    bool isCurve() const { return inputs == 1U && target == Target::Number; }
    bool allowsTextInputs() const { return !inputs || settings; }
    bool allowsTextTarget() const { return target != Target::Number; }
    /// Why the data do not suit; empty if they do.
    std::string fault(const Dataset& data) const;
    /// `data` as a lab needs them. Throws InputError with the fault, if there is one.
    Dataset shaped(Dataset data) const;

    bool operator==(const DataSchema&) const = default;
};

namespace schema {
inline constexpr DataSchema values{.inputs = 0};
inline constexpr DataSchema curve{.inputs = 1};
inline constexpr DataSchema measuredCurve{.inputs = 1, .measured = true};
inline constexpr DataSchema surface{.inputs = 1, .measured = true, .moreInputs = true};
inline constexpr DataSchema experiments{
    .inputs = 1, .measured = true, .moreInputs = true, .allInputs = true, .settings = true};
inline constexpr DataSchema plane{.inputs = 2, .target = DataSchema::Target::Class};
inline constexpr DataSchema table{.target = DataSchema::Target::Either, .testRows = true};
inline constexpr DataSchema records{.target = DataSchema::Target::Either, .keepsGaps = true};
inline constexpr DataSchema columns{.target = DataSchema::Target::Either, .keepsGaps = true, .takesOneColumn = true};
inline constexpr DataSchema scribbles{
    .inputs = 2, .target = DataSchema::Target::Class, .picture = true, .sets = DataSchema::Sets::Masked};
inline constexpr DataSchema labelledPictures{.target = DataSchema::Target::Class, .sets = DataSchema::Sets::Labelled};

/// The one of those two that takes the set.
inline const DataSchema& taking(const PictureSet& set) {
    return set.hasMasks ? scribbles : labelledPictures;
}
}  // namespace schema

/// In increasing order, but no more than one past `limit`, so that a long column is not read to its end.
Numbers distinctValues(std::span<const double> values, std::size_t limit = maxRows);

}  // namespace credence
