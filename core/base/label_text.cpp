#include "core/base/label_text.h"

#include "core/base/scanner.h"
#include "core/base/typesetting.h"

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
            "partial ∂ sqrt √ sum ∑ prime ′ ast * star * top T circ °",
            ' ');
        std::map<std::string, std::string, std::less<>> all;
        for (std::size_t i = 0; i + 1 < words.size(); i += 2) {
            all[words[i]] = words[i + 1];
        }
        return all;
    }();
    return symbols;
}

/// Off the front of the maths, as the text that shows it.
std::string takePlainSymbol(Scanner& maths) {
    static const std::vector<std::string> silent = splitList(
        "bm,boldsymbol,mathbf,mathrm,mathsf,mathit,mathcal,mathbb,text,operatorname,textstyle,left,right,big,Big");
    if (!maths.take("\\")) {
        const std::string_view letter = maths.takeRun(maths.rest.substr(0, 1), 1);
        if (letter == "{" || letter == "}") {
            return "";
        }
        return std::string(letter == "-" ? "−" : letter);
    }
    const std::string name(maths.takeRun("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"));
    if (name.empty()) {
        return !maths.takeRun(",;! ", 1).empty() ? " " : std::string(maths.takeRun("%{}_$|", 1));
    }
    if (std::ranges::count(silent, name) > 0) {
        maths.takeRun(" ");
        return "";
    }
    return mathsSymbols().contains(name) ? mathsSymbols().at(name) : name + (maths.rest.starts_with('{') ? " " : "");
}

std::vector<TextRun> parsedLabel(Scanner typed) {
    std::vector<TextRun> runs(1);
    while (!typed.rest.empty()) {
        const bool isMaths = runs.back().isMaths;
        if (typed.take("$")) {
            runs.push_back({.isMaths = !isMaths});
        } else if (typed.take("\\$")) {
            runs.back().text += isMaths ? "\\$" : "$";
        } else if (isMaths && (typed.take("\\%") || typed.take("%"))) {
            runs.back().text += "\\%";  // a label has no use for LaTeX's comments
        } else {
            runs.back().text += typed.takeRun(typed.rest.substr(0, 1), 1);
        }
    }
    refuseIf(runs.back().isMaths, "A label has a $ that is never closed. Write \\$ for a dollar sign.",
             ErrorCode::Syntax);
    return filtered(runs, [](const TextRun& run) { return !run.text.empty(); });
}

}  // namespace

std::string labelFrom(const std::string& typed) {
    if (replaced(typed, "\\$", "").find('$') == std::string::npos) {
        return replaced(typed, "\\$", "$");
    }
    parsedLabel({typed});
    return std::string(mathsMark) + typed;
}

void checkMathsOf(const std::string& label) {
    for (const TextRun& run : filtered(runsOf(label), &TextRun::isMaths)) {
        const std::string fault = mathsOutlinesOf(run.text)->fault;
        refuseIf(!fault.empty(), fmt::format("In {}: {}", inQuotes(run.text), fault), ErrorCode::Syntax);
    }
}

std::string mathsInPlainLetters(std::string_view tex) {
    std::string text;
    for (Scanner maths{trimmed(tex)}; !maths.rest.empty();) {
        text += takePlainSymbol(maths);
    }
    return text;
}

std::string labelInPlainLetters(const std::string& label) {
    return joined(
        transformed(runsOf(label),
                    [](const TextRun& run) { return run.isMaths ? mathsInPlainLetters(run.text) : run.text; }),
        "");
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
