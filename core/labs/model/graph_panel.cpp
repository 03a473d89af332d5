#include "model_lab.h"

// Each plate has a band of its own, so no plate's box holds a node of another. Parents stand above their children.

namespace credence::labs::model {
namespace {

struct Vertex {
    std::string name;
    std::size_t plate = 0;
    ModelNode::Kind kind = ModelNode::Kind::Parameter;
    std::vector<std::size_t> parents;
    int depth = 0;  // the longest way down to a node without children
    Point at;
};

constexpr Point halfNode{0.44, 0.24};

std::vector<Vertex> verticesOf(const WrittenModel& model) {
    std::vector<Vertex> all;
    const auto vertexOf = [&](const std::string& name) -> std::size_t {
        const auto found = std::ranges::find(all, name, &Vertex::name);
        if (found != all.end()) {
            return found - all.begin();
        }
        Vertex& added = all.emplace_back(Vertex{.name = name});
        if (const auto node = std::ranges::find(model.nodes, name, &ModelNode::name); node != model.nodes.end()) {
            added.plate = node->plate;
            added.kind = node->kind;
        } else if (model.rows.find(name) != nullptr) {
            added.plate = WrittenModel::rowPlate;
            added.kind = ModelNode::Kind::Column;
        }
        return all.size() - 1;
    };
    for (const Statement& statement : model.notation->written) {
        for (std::size_t i = 0; i < statement.names.size(); ++i) {
            const std::size_t child = vertexOf(statement.names[i]);
            for (std::size_t a = 0; a < statement.arguments.size(); ++a) {
                // Of correlated effects, each takes its own mean and standard deviation, and the correlations.
                const std::size_t count = statement.names.size();
                const bool isOwn = count == 1 || a == count || a % (count + 1) == i;
                for (const Reference& reference :
                     isOwn ? statement.arguments[a].references : std::vector<Reference>{}) {
                    const std::size_t parent = vertexOf(reference.name);
                    appendOnce(all[child].parents, parent);
                }
            }
        }
    }
    return all;
}

/// From the bottom: the rows, the other plates, and then the single quantities. Returns the size of the whole.
Point arrange(std::vector<Vertex>& all) {
    constexpr std::size_t mostInLine = 5;
    for (std::size_t round = 0; round < all.size(); ++round) {
        for (const Vertex& child : all) {
            for (const std::size_t parent : child.parents) {
                const bool isAbove = all[parent].plate == child.plate && all[parent].kind != ModelNode::Kind::Column;
                all[parent].depth = std::max(all[parent].depth, isAbove ? child.depth + 1 : 0);
            }
        }
    }
    std::map<std::pair<std::size_t, int>, std::vector<Vertex*>> lines;
    for (Vertex& vertex : all) {
        lines[{vertex.plate == WrittenModel::singlePlate ? SIZE_MAX : vertex.plate, vertex.depth}].push_back(&vertex);
    }
    Point size{3, 0};
    for (auto& [key, line] : lines) {
        // Columns stand on both sides of what they feed, so that no arrow crosses a node.
        const auto columns = std::ranges::count(line, ModelNode::Kind::Column, &Vertex::kind);
        std::ranges::stable_partition(line,
                                      [](const Vertex* vertex) { return vertex->kind != ModelNode::Kind::Column; });
        std::ranges::rotate(line, line.end() - (columns + 1) / 2);
        for (std::size_t i = 0; i < line.size(); ++i) {
            const auto count = static_cast<double>(std::min(mostInLine, line.size() - i / mostInLine * mostInLine));
            size = {std::max(size.x, 1.2 * count), size.y + (i % mostInLine == 0 ? 1.15 : 0)};
            line[i]->at = {1.2 * (static_cast<double>(i % mostInLine) - (count - 1) / 2), size.y};
        }
    }
    return size;
}

bool covers(const Vertex& vertex, Point place) {
    return std::abs(place.x - vertex.at.x) < halfNode.x && std::abs(place.y - vertex.at.y) < halfNode.y;
}

/// The places between two nodes, on a parabola whose middle lies `bend` to one side of the straight line.
std::vector<Point> pathBetween(const Vertex& from, const Vertex& to, double bend) {
    const Vector2 start(from.at.x, from.at.y);
    const Vector2 way = Vector2(to.at.x, to.at.y) - start;
    const Vector2 side = Vector2(-way.y(), way.x()).normalized();
    const auto placeAt = [&](double share) {
        const Vector2 place = start + share * way + 4 * share * (1 - share) * bend * side;
        return Point{place.x(), place.y()};
    };
    return filtered(transformed(evenGrid({0, 1}, 10 + static_cast<int>(40 * way.norm())), placeAt),
                    [&](Point place) { return !covers(from, place) && !covers(to, place); });
}

/// It is straight, or bends as little as it must to pass the other nodes within the graph's width.
Curve arrowBetween(const Vertex& from, const Vertex& to, const std::vector<Vertex>& all, double width) {
    const auto crossings = [&](const std::vector<Point>& places) {
        return std::ranges::count_if(places, [&](Point place) {
            const auto isNear = [&](const Vertex& other) {
                return &other != &from && &other != &to && std::abs(place.x - other.at.x) < 1.25 * halfNode.x &&
                       std::abs(place.y - other.at.y) < 1.25 * halfNode.y;
            };
            return std::abs(place.x) > width / 2 || std::ranges::any_of(all, isNear);
        });
    };
    std::vector<Point> path = pathBetween(from, to, 0);
    auto fewest = crossings(path);
    if (fewest == 0 && path.size() > 2) {
        path.erase(path.begin() + 1, path.end() - 1);
    }
    for (int step = 1; step <= 30 && fewest > 0; ++step) {
        for (const double bend : {-0.06 * step, 0.06 * step}) {
            std::vector<Point> bent = pathBetween(from, to, bend);
            if (const auto count = crossings(bent); count < fewest) {
                fewest = count;
                path = std::move(bent);
            }
        }
    }
    Curve arrow{transformed(path, &Point::x), transformed(path, &Point::y), Stroke::Thin};
    if (path.size() >= 2) {
        constexpr double headLength = 0.11;
        const Vector2 tip(path.back().x, path.back().y);
        const Vector2 way = (tip - Vector2(path[path.size() - 2].x, path[path.size() - 2].y)).normalized();
        addPoint(arrow, NAN, NAN);
        for (const double side : {-0.45, 0.45}) {
            const Vector2 barb = tip - headLength * (way + side * Vector2(-way.y(), way.x()));
            addSegment(arrow, {barb.x(), barb.y()}, {tip.x(), tip.y()});
        }
    }
    return arrow;
}

Curve boxOver(Interval x, Interval y, Stroke stroke) {
    return {{x.low, x.high, x.high, x.low, x.low}, {y.low, y.low, y.high, y.high, y.low}, stroke};
}

void addVertex(Panel& panel, const Vertex& vertex) {
    constexpr int corners = 40;
    const bool isRandom = vertex.kind == ModelNode::Kind::Parameter || vertex.kind == ModelNode::Kind::Observed;
    Curve outline = boxOver(around(vertex.at.x, halfNode.x), around(vertex.at.y, halfNode.y),
                            vertex.kind == ModelNode::Kind::Derived ? Stroke::Dotted : Stroke::Thin);
    if (isRandom) {
        outline = {.stroke = Stroke::Thin};
        for (const double angle : evenGrid({0, 2 * std::numbers::pi}, corners)) {
            addPoint(outline, vertex.at.x + 1.15 * halfNode.x * std::cos(angle),
                     vertex.at.y + halfNode.y * std::sin(angle));
        }
    }
    if (vertex.kind == ModelNode::Kind::Observed) {
        panel.add({"nodes", "", Role::Unseen, Region{outline.x, outline.y}});
    }
    panel.add({"nodes", "", vertex.kind == ModelNode::Kind::Parameter ? Role::Posterior : Role::Data, outline});
    panel.add({"nodes", "", Role::Data,
               Label{.x = vertex.at.x, .y = vertex.at.y, .text = shortened(vertex.name, 9), .centred = true}});
}

}  // namespace

Panel graphPanel(const WrittenModel& model) {
    constexpr std::size_t mostVertices = 30;
    std::vector<Vertex> all = verticesOf(model);
    if (all.size() > mostVertices) {
        return notePanel(panels::graph, fmt::format("A graph has at most {} nodes", mostVertices));
    }
    const Point size = arrange(all);
    Panel panel = panels::graph.with(
        {.x = {.range = around(0, size.x / 2 + 0.15)}, .y = {.range = {0.3, size.y + 0.5}}, .hasAxes = false});
    for (std::size_t plate = WrittenModel::rowPlate; plate < model.plates.size(); ++plate) {
        const Numbers heights = transformed(filtered(all, [&](const Vertex& each) { return each.plate == plate; }),
                                            [](const Vertex& each) { return each.at.y; });
        if (!heights.empty()) {
            const Interval y{extentOf(heights).low - 0.65, extentOf(heights).high + 0.36};
            const std::size_t count = model.plates[plate].labels.size();
            const std::string caption = plate == WrittenModel::rowPlate
                                            ? counted(count, "row")
                                            : fmt::format("{}: {}", shortened(model.plates[plate].name), count);
            panel.add({"plates", "", Role::Guide, boxOver(around(0, size.x / 2 + 0.05), y, Stroke::Thin)});
            panel.add({"plates", "", Role::Guide, Label{-size.x / 2, y.low + 0.19, caption}});
        }
    }
    for (const Vertex& vertex : all) {
        for (const std::size_t parent : vertex.parents) {
            panel.add({"arrows", "", Role::Data, arrowBetween(all[parent], vertex, all, size.x)});
        }
        addVertex(panel, vertex);
    }
    return panel;
}

}  // namespace credence::labs::model
