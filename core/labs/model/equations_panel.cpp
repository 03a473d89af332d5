#include "core/base/label_text.h"
#include "model_lab.h"

namespace credence::labs::model {
namespace {

/// A piece of a line of a label, and how tightly it binds.
struct Piece {
    std::string text;
    int precedence = 9;
};

/// A Greek letter's name and a single letter are maths. Any other name stays text, so it needs no escaping for LaTeX.
std::string symbolOf(const std::string& name) {
    static const std::vector<std::string> greek = splitList(
        "alpha,beta,gamma,delta,epsilon,zeta,eta,theta,kappa,lambda,mu,nu,xi,pi,rho,sigma,tau,phi,chi,psi,omega");
    const std::size_t stem = name.find_last_not_of("0123456789") + 1;
    const std::string head = name.substr(0, stem);
    const bool isLetter = stem == 1 && std::isalpha(static_cast<unsigned char>(name.front())) != 0;
    if (!isLetter && std::ranges::count(greek, head) == 0) {
        return literalLabel(shortened(name, 22)) + (name.ends_with('\\') ? " " : "");
    }
    return fmt::format("${}{}{}$", isLetter ? "" : "\\", head,
                       stem < name.size() ? "_{" + name.substr(stem) + "}" : "");
}

std::string textOf(const Reference& reference) {
    const std::string name = symbolOf(reference.name);
    if (reference.equalTo) {
        return fmt::format("[{} = {} ]", name, literalLabel(shortened(*reference.equalTo)));
    }
    if (!reference.summary.empty()) {
        return fmt::format("{}({})", reference.summary, name);
    }
    return reference.index.empty() ? name : fmt::format("{}[{}]", name, symbolOf(reference.index));
}

Piece pieceOf(const Operation& operation, const Piece& a, const Piece& b) {
    static const std::map<std::string_view, std::pair<const char*, int>> signs{
        {"||", {" or ", 1}}, {"&&", {" and ", 2}}, {"<=", {" ≤ ", 3}}, {">=", {" ≥ ", 3}}, {"==", {" = ", 3}},
        {"!=", {" ≠ ", 3}},  {"<", {" < ", 3}},    {">", {" > ", 3}},  {"+", {" + ", 4}},  {"-", {" − ", 4}},
        {"*", {" · ", 5}},   {"/", {" / ", 5}},    {"^", {"^", 7}}};
    const auto bound = [](const Piece& piece, int least) {
        return piece.precedence < least ? "(" + piece.text + ")" : piece.text;
    };
    if (const auto sign = signs.find(operation.name); sign != signs.end()) {
        const auto [text, precedence] = sign->second;
        return {bound(a, precedence + (operation.name == "^" ? 1 : 0)) + text + bound(b, precedence + 1), precedence};
    }
    if (operation.name == "-x" || operation.name == "x^2") {
        return operation.name == "-x" ? Piece{"−" + bound(a, 5), 6} : Piece{bound(a, 8) + "²", 7};
    }
    return {fmt::format("{}({}{})", operation.name, a.text, operation.arity == 2 ? ", " + b.text : "")};
}

std::string textOf(const WrittenExpression& written) {
    using Kind = Expression::Step::Kind;
    std::vector<Piece> pieces;
    for (const Expression::Step& step : written.expression.steps) {
        const auto [a, b, c] = step.arguments;
        if (step.kind == Kind::Number) {
            pieces.push_back({fmt::format("{:.6g}", step.number)});
        } else if (step.kind == Kind::Variable) {
            pieces.push_back({textOf(written.references[step.variable])});
        } else if (step.kind == Kind::Choice) {
            pieces.push_back({fmt::format("ifelse({}, {}, {})", pieces[a].text, pieces[b].text, pieces[c].text)});
        } else {
            pieces.push_back(pieceOf(*step.operation, pieces[a], pieces[b]));
        }
    }
    return pieces.back().text;
}

/// half_normal as HalfNormal.
std::string titleOf(const std::string& distribution) {
    std::string title;
    for (std::string word : splitList(distribution, '_')) {
        word.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(word.front())));
        title += word;
    }
    return distribution == "lkj" ? "LKJ" : title;
}

std::string rightSideOf(const Statement& statement) {
    const std::vector<std::string> arguments =
        transformed(statement.arguments, [](const WrittenExpression& each) { return textOf(each); });
    const auto listed = [&](std::size_t first, std::size_t count) {
        const std::span part = std::span(arguments).subspan(first, count);
        return "(" + joined({part.begin(), part.end()}, ", ") + ")";
    };
    if (statement.isMixture()) {
        const std::size_t count = statement.parts.front()->arguments.size();
        return fmt::format(" ~ Mixture({}, {}{}, {}{})", arguments.front(), titleOf(statement.parts.front()->name),
                           listed(1, count), titleOf(statement.parts.back()->name),
                           listed(1 + count, arguments.size() - 1 - count));
    }
    if (const std::size_t count = statement.names.size(); count > 1) {
        return fmt::format(" ~ MultiNormal({}, {}, {})", listed(0, count), arguments[count], listed(count + 1, count));
    }
    return statement.distribution.empty() ? " = " + arguments.front()
                                          : " ~ " + titleOf(statement.distribution) + listed(0, arguments.size());
}

/// Broken at blanks, which stand only outside the maths.
std::vector<std::string> wrapped(const std::string& line) {
    constexpr std::size_t mostLetters = 42;
    std::vector<std::string> lines(1);
    std::size_t width = 0;
    for (const std::string& word : splitList(line, ' ')) {
        const std::size_t letters = 1 + replaced(labelInPlainLetters(labelFrom(word)), "·", ".").size();
        if (width + letters > mostLetters && width > 0) {
            lines.emplace_back("     ");
            width = 5;
        }
        lines.back() += word + " ";
        width += letters;
    }
    return lines;
}

}  // namespace

Panel equationsPanel(const WrittenModel& model) {
    constexpr std::size_t mostLines = 24;
    std::vector<std::string> lines;
    for (const Statement& statement : model.notation->written) {
        const std::string names = joined(transformed(statement.names, symbolOf), ", ");
        const auto node = std::ranges::find(model.nodes, statement.name(), &ModelNode::name);
        const bool isTruncated =
            node != model.nodes.end() && node->kind == ModelNode::Kind::Parameter && node->isTruncated;
        append(lines, wrapped((statement.names.size() > 1 ? "(" + names + ")" : names) +
                              (statement.index.empty() ? "" : "[" + symbolOf(statement.index) + "]") +
                              rightSideOf(statement) + (isTruncated ? ", above 0" : "")));
    }
    const bool isCut = lines.size() > mostLines;
    lines.resize(std::min(lines.size(), mostLines));
    return panels::equations.with(
        {.readout = isCut ? "the first lines" : "",
         .hasAxes = false,
         .table = transformed(lines, [](const std::string& line) { return std::vector{labelFrom(line)}; })});
}

}  // namespace credence::labs::model
