#include "core/kit/programs/program_writer.h"

namespace credence {

ProgramParts::ProgramParts(const ProgramSource& source)
    : model(*source.model), gathered(source.gathered), taken_{gathered.name} {
    // The words of Stan and of Python, and those that the programs use themselves.
    for (
        const std::string& word : splitList(
            "and array as assert async auto await break class complex continue data def del elif else except export "
            "extern false False finally for from functions generated global i if import in int is lambda lower matrix "
            "model multiplier None nonlocal not np offset or parameters pass pm print profile pt quantities raise real "
            "reject repeat return row_vector samples simplex static struct target then transformed true True try tuple "
            "typedef until upper var vector void while with yield ordered az term chain draw",
            ' ')) {
        taken_.insert(word);
    }
    for (const ModelNode& node : model.nodes) {
        names.push_back(identifierFor(node.name));
        if (!node.data.empty()) {
            arrays.push_back({names.back(), node.data, node.isDiscrete()});
        }
    }
    for (std::size_t position = 0; position < model.nodes.size(); ++position) {
        for (const ModelNode::Argument& argument : model.nodes[position].arguments) {
            for (const ModelNode::Input& input : argument.inputs) {
                const Numbers picks(input.picks.begin(), input.picks.end());
                auto same = std::ranges::find_if(
                    arrays, [&](const Array& each) { return each.isPicks && each.values == picks; });
                if (!picks.empty() && same == arrays.end()) {
                    const std::string& plate = model.plates[model.nodes[input.node].plate].name;
                    same = arrays.insert(same, {identifierFor(plate + "_for_" + names[position]), picks, true, true});
                }
                picks_[&input] = picks.empty() ? "" : same->name;
            }
        }
    }
}

std::string ProgramParts::identifierFor(const std::string& name) {
    const auto isPlain = [](char letter) { return (letter & 0x80) == 0 && std::isalnum(letter) != 0; };
    std::string plain = name;
    std::ranges::replace_if(plain, std::not_fn(isPlain), '_');
    plain = joined(splitList(plain, '_'), "_");
    plain = plain.empty() || std::isdigit(plain.front()) != 0 ? "v" + plain : plain;
    std::string unique = plain;
    for (int count = 1; taken_.contains(unique) || taken_.contains(unique + "_raw"); ++count) {
        unique = fmt::format("{}_{}", plain, count);
    }
    taken_.insert({unique, unique + "_raw"});
    return unique;
}

bool ProgramParts::isNonCentred(std::size_t position) const {
    // Stan and PyMC start within about ±2. For the slope of an input with large values, that would overflow.
    constexpr double narrowScale = 0.1;
    const ModelNode& node = model.nodes[position];
    return node.isLocationScale() && (std::ranges::any_of(node.arguments, &ModelNode::Argument::varies) ||
                                      pass.argumentsOf(position, 0).back() < narrowScale);
}

std::string ProgramParts::gatheredList() const {
    const auto identifierOf = [&](const std::string& member) {
        return names[std::ranges::find(model.nodes, member, &ModelNode::name) - model.nodes.begin()];
    };
    return joined(transformed(gathered.members, identifierOf), ", ");
}

std::string ProgramParts::levelsComment(std::string_view mark) const {
    constexpr std::size_t mostLevels = 50;
    std::string text;
    for (const Plate& plate : std::span(model.plates).subspan(WrittenModel::rowPlate + 1)) {
        const std::span shown = std::span(plate.labels).first(std::min(mostLevels, plate.labels.size()));
        text +=
            fmt::format("{} The levels of {}, in order: {}{}\n", mark, inQuotes(plate.name),
                        joined(transformed(shown, inQuotes), ", "), shown.size() < plate.labels.size() ? ", ..." : "");
    }
    return text;
}

std::string realLiteral(double value) {
    const std::string text = fmt::format("{}", value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

}  // namespace credence
