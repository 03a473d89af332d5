#include "core/data/design/model_formula.h"

#include "core/data/design/variable_reader.h"

namespace credence {
namespace {

constexpr std::size_t mostTerms = 200;

/// What part of a formula stands for.
struct TermSum {
    std::vector<ModelTerm> terms;
    std::optional<bool> intercept;  ///< If it says 1 or 0.
    bool standsAlone = false;       ///< Whether it has a group or an offset, which can only be added.

    void add(const std::vector<ModelTerm>& more) {
        for (const ModelTerm& term : more) {
            appendOnce(terms, term);
            refuseIf(terms.size() > mostTerms, "The limit of a model is 200 terms.", ErrorCode::PastLimit);
        }
    }

    ModelTerms finished() const {
        ModelTerms result{intercept.value_or(true), terms};
        std::ranges::stable_sort(result.terms, {}, &ModelTerm::size);
        return result;
    }
};

ModelTerm unionOf(const ModelTerm& a, const ModelTerm& b) {
    ModelTerm both;
    std::ranges::set_union(a, b, std::back_inserter(both));
    return both;
}

std::vector<ModelTerm> interactions(const std::vector<ModelTerm>& left, const std::vector<ModelTerm>& right) {
    TermSum all;
    for (const ModelTerm& first : left) {
        all.add(transformed(right, std::bind_front(unionOf, first)));
    }
    return all.terms;
}

/// By recursive descent. ^ binds tightest, then :, then * and /, and then + and −.
class ModelParser {
public:
    ModelParser(std::string_view text, const Dataset& data) : reader_(text, data) {}

    /// Where a term is crossed with itself: how much of the text was unread at the sign, and after the repeated term.
    std::vector<std::pair<std::size_t, std::size_t>> selfInteractions;

    ModelFormula whole() {
        formula_.known = reader_.takeResponse();
        formula_.fixed = sum().finished();
        if (!reader_.atEnd()) {
            reader_.refuse("+, :, * or the end should follow. A name with spaces or signs needs `backquotes`");
        }
        formula_.variables = std::move(reader_.variables);
        return std::move(formula_);
    }

private:
    TermSum sum() {
        TermSum total;
        bool adds = !reader_.take("-");
        do {
            const TermSum part = product();
            refuseIf(!adds && part.standsAlone, "A group or an offset cannot be subtracted in a model.",
                     ErrorCode::Syntax);
            if (adds) {
                total.add(part.terms);
            } else {
                std::erase_if(total.terms,
                              [&](const ModelTerm& term) { return std::ranges::count(part.terms, term) > 0; });
            }
            total.intercept = part.intercept ? std::optional(*part.intercept == adds) : total.intercept;
            total.standsAlone = total.standsAlone || part.standsAlone;
            adds = reader_.take("+");
        } while (adds || reader_.take("-"));
        return total;
    }

    static const std::vector<ModelTerm>& combinable(const TermSum& part) {
        refuseIf(part.standsAlone || part.terms.empty(),
                 "In a model, 0, 1, a group and an offset can only be added. For arithmetic, write I(2 * x).",
                 ErrorCode::Syntax);
        return part.terms;
    }

    TermSum product() {
        TermSum left = interaction();
        while (true) {
            const std::size_t atSign = reader_.unread();
            const bool nests = reader_.take("/");
            if (!nests && !reader_.take("*")) {
                return left;
            }
            const std::vector<ModelTerm> outer = combinable(left);
            const std::vector<ModelTerm> right = combinable(interaction());
            if (!nests) {
                noteSelfInteraction(outer, right, atSign);
            }
            left.add(nests ? std::vector<ModelTerm>{} : right);
            left.add(interactions(
                nests ? std::vector<ModelTerm>{std::accumulate(outer.begin(), outer.end(), ModelTerm{}, unionOf)}
                      : outer,
                right));
        }
    }

    TermSum interaction() {
        TermSum left = power();
        for (std::size_t atSign = reader_.unread(); reader_.take(":"); atSign = reader_.unread()) {
            const std::vector<ModelTerm> right = combinable(power());
            noteSelfInteraction(left.terms, right, atSign);
            left.terms = interactions(combinable(left), right);
        }
        return left;
    }

    void noteSelfInteraction(const std::vector<ModelTerm>& left, const std::vector<ModelTerm>& right,
                             std::size_t atSign) {
        if (left.size() == 1 && left == right) {
            // One inside the repeated term goes with it.
            std::erase_if(selfInteractions, [&](const auto& inner) { return inner.first < atSign; });
            selfInteractions.emplace_back(atSign, reader_.unread());
        }
    }

    TermSum power() {
        TermSum base = atom();
        if (reader_.take("^")) {
            const int degree = reader_.takeDigit();
            if (degree < 1) {
                reader_.refuse("a degree from 1 to 9 should follow");
            }
            const std::vector<ModelTerm> factors = combinable(base);
            // R takes x^2 for x without a word, which is never what was meant.
            refuseIf(factors.size() == 1 && degree > 1,
                     "In a model, ^ crosses a sum of terms. For a power, write I(x^2).", ErrorCode::Syntax);
            for (int i = 1; i < degree; ++i) {
                base.terms = interactions(factors, base.terms);
            }
        }
        return base;
    }

    TermSum atom() {
        if (reader_.take("(")) {
            TermSum inner = sum();
            if (reader_.take("|")) {
                addVarying(inner);
                inner = {.standsAlone = true};
            }
            if (!reader_.take(")")) {
                reader_.refuse("a closing parenthesis should follow");
            }
            return inner;
        }
        if (reader_.takeWord("0")) {
            return {.intercept = false};
        }
        if (reader_.takeWord("1")) {
            return {.intercept = true};
        }
        TermSum found;
        if (reader_.takeWord(".")) {
            found.add(transformed(reader_.otherColumns(), [](std::size_t variable) { return ModelTerm{variable}; }));
            return found;
        }
        const std::size_t variable = reader_.takeVariable();
        if (reader_.variables[variable].name.starts_with("offset(") && !reader_.variables[variable].column) {
            appendOnce(formula_.offsets, variable);
            return {.standsAlone = true};
        }
        return {{{variable}}};
    }

    /// After the bar. A second one makes each column vary on its own.
    void addVarying(const TermSum& inner) {
        const ModelTerms terms = inner.finished();
        refuseIf(inner.standsAlone || (!terms.intercept && terms.terms.empty()),
                 "Before a model's |, say what varies: 1, or columns, as in (1 + x | group).", ErrorCode::Syntax);
        const bool apart = reader_.take("|");
        const TermSum groups = product();
        for (const ModelTerm& by : combinable(groups)) {
            formula_.varying.push_back({.terms = terms, .by = by, .correlated = !apart});
        }
        refuseIf(formula_.varying.size() > 12, "The limit of a model is 12 groups of terms.", ErrorCode::PastLimit);
    }

    VariableReader reader_;
    ModelFormula formula_;
};

/// With plain signs. Throws InputError past the limits that keep parsing quick and shallow.
std::string parsableModel(std::string_view text) {
    refuseIf(text.size() > 2000, "The limit of a model is 2,000 characters. A dot stands for all the other columns.",
             ErrorCode::PastLimit);
    std::string plain = replaced(replaced(std::string(text), "−", "-"), "∼", "~");
    int depth = 0;
    for (const char letter : plain) {
        depth = std::max(0, depth + static_cast<int>(letter == '(') - static_cast<int>(letter == ')'));
        refuseIf(depth > 32, "The limit of a model is 32 nested parentheses.", ErrorCode::PastLimit);
    }
    return plain;
}

}  // namespace

ModelTerm ModelFormula::predictors() const {
    std::set<std::size_t> all(offsets.begin(), offsets.end());
    std::vector<ModelTerm> terms = fixed.terms;
    for (const VaryingTerms& group : varying) {
        append(terms, concatenated(group.terms.terms, {group.by}));
    }
    for (const ModelTerm& term : terms) {
        all.insert(term.begin(), term.end());
    }
    return {all.begin(), all.end()};
}

ModelFormula parseModel(std::string_view text, const Dataset& data) {
    const std::string plain = parsableModel(text);
    ModelParser parser(plain, data);
    ModelFormula formula = parser.whole();
    // R takes x:x for x without a word, which is never what was meant.
    refuseIf(!parser.selfInteractions.empty(),
             "In a model, a term crossed with itself is only that term. For a power, write I(x^2).", ErrorCode::Syntax);
    return formula;
}

std::string withoutSelfInteractions(std::string_view text, const Dataset& data) {
    try {
        const std::string plain = parsableModel(text);
        ModelParser parser(plain, data);
        parser.whole();
        std::string shorter = plain;
        for (const auto& [atSign, after] : parser.selfInteractions) {
            shorter.erase(shorter.size() - atSign, atSign - after);
        }
        return parser.selfInteractions.empty() ? std::string(text) : shorter;
    } catch (const InputError&) {
        return std::string(text);
    }
}

std::string spelledInFormula(const std::string& name) {
    const bool plain = std::ranges::all_of(name, isNameLetter) && name.find_first_not_of("0123456789.") == 0;
    return plain ? name : "`" + replaced(replaced(name, "\\", "\\\\"), "`", "\\`") + "`";
}

}  // namespace credence
