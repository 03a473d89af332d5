#include "core/base/label_text.h"

#include "core/base/scanner.h"

namespace credence {
namespace {

const std::map<std::string, std::string, std::less<>>& mathsSymbols() {
    static const auto symbols = [] {
        const std::vector<std::string> words = splitList(
            "alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ iota ι kappa κ lambda λ mu μ "
            "nu ν xi ξ pi π "
            "rho ρ sigma σ tau τ upsilon υ phi φ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi "
            "Π Sigma Σ Phi Φ "
            "Psi Ψ Omega Ω ell ℓ pm ± times × cdot · approx ≈ sim ~ propto ∝ leq ≤ le ≤ geq ≥ ge ≥ neq ≠ infty ∞ mid | "
            "to → "
            "partial ∂ sqrt √ sum ∑ prime ′ ast * star * top T circ ° ln ln log log exp exp sin sin cos cos",
            ' ');
        std::map<std::string, std::string, std::less<>> all;
        for (std::size_t i = 0; i + 1 < words.size(); i += 2) {
            all[words[i]] = words[i + 1];
        }
        return all;
    }();
    return symbols;
}

/// A letter or a command, as the text that shows it.
std::string takeSymbol(Scanner& maths) {
    if (maths.take("-")) {
        return "−";
    }
    if (!maths.take("\\")) {
        std::size_t size = 1;
        while (size < maths.rest.size() && (maths.rest[size] & 0xC0) == 0x80) {
            ++size;
        }
        return std::string(maths.takeRun(maths.rest.substr(0, size), size));
    }
    const std::string_view name = maths.takeRun("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (name.empty()) {
        return !maths.takeRun(",; ", 1).empty() ? " " : std::string(maths.takeRun("%{}_$", 1));
    }
    static const std::map<std::string, std::string, std::less<>> accents{
        {"hat", "\u0302"}, {"bar", "\u0304"}, {"tilde", "\u0303"}};
    if (const auto accent = accents.find(name); accent != accents.end()) {
        maths.takeRun(" ");
        const bool braced = maths.take("{");
        refuseIf(maths.rest.empty() || maths.rest.starts_with('$') || maths.rest.starts_with("\\hat") ||
                     maths.rest.starts_with("\\bar") || maths.rest.starts_with("\\tilde"),
                 "An accent in a label needs one letter.");
        const std::string letter = takeSymbol(maths);
        refuseIf(braced && !maths.take("}"), "An accent in a label needs one letter.");
        return letter + accent->second;
    }
    if (name != "mathrm" && !mathsSymbols().contains(name)) {
        throw InputError(fmt::format(
            "A label cannot set \\{}. It takes Greek letters, common signs, \\hat, \\bar, \\tilde, _ and ^.", name));
    }
    return name == "mathrm" ? "" : mathsSymbols().find(name)->second;
}

void takeMaths(Scanner& maths, std::vector<TextRun>& runs) {
    std::vector<int> levels{0};  // one for each open brace
    std::optional<int> next;
    while (!maths.take("$")) {
        refuseIf(maths.rest.empty(), "A label has a $ that is never closed. Write \\$ for a dollar sign.");
        if (const std::string_view script = maths.takeRun("_^", 1); !script.empty()) {
            next = script == "_" ? -1 : 1;
        } else if (maths.take("{")) {
            levels.push_back(std::exchange(next, std::nullopt).value_or(levels.back()));
        } else if (maths.take("}")) {
            levels.resize(std::max<std::size_t>(1, levels.size() - 1));
        } else if (const std::string symbol = takeSymbol(maths); !symbol.empty()) {
            runs.push_back({symbol, std::exchange(next, std::nullopt).value_or(levels.back())});
        }
    }
}

std::vector<TextRun> parsedLabel(Scanner typed) {
    std::vector<TextRun> pieces;
    while (!typed.rest.empty()) {
        if (typed.take("$")) {
            takeMaths(typed, pieces);
        } else {
            pieces.push_back({std::string(typed.take("\\$") ? "$" : typed.takeRun(typed.rest.substr(0, 1), 1))});
        }
    }
    std::vector<TextRun> runs;
    for (const TextRun& piece : pieces) {
        if (runs.empty() || runs.back().level != piece.level) {
            runs.push_back({"", piece.level});
        }
        runs.back().text += piece.text;
    }
    return runs;
}

}  // namespace

std::string labelFrom(const std::string& typed) {
    if (replaced(typed, "\\$", "").find('$') == std::string::npos) {
        return replaced(typed, "\\$", "$");
    }
    parsedLabel({typed});
    return std::string(mathsMark) + typed;
}

std::string literalLabel(const std::string& text) {
    return replaced(text, "$", "\\$");
}

std::vector<TextRun> runsOf(const std::string& label) {
    try {
        return label.starts_with(mathsMark) ? parsedLabel({std::string_view(label).substr(mathsMark.size())})
                                            : std::vector<TextRun>{{label}};
    } catch (const InputError&) {
        return {{label}};
    }
}

}  // namespace credence
