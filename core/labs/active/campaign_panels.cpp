#include "core/labs/active/campaign_panels.h"

#include "core/base/text.h"
#include "core/labs/common/regression.h"
#include "core/scene/toy_data.h"

namespace credence {
namespace {

bool isCurve(const Scene& scene) {
    return scene.data->inputs.size() == 1 && !scene.data->inputs.front().isText();
}

Rows unmeasured(const Scene& scene, const Campaign& campaign) {
    Rows positions;
    for (std::size_t i = 0; i < campaign.pool().rows.size(); ++i) {
        if (std::ranges::count(campaign.measured(scene.integer("measured")), i) == 0) {
            positions.push_back(i);
        }
    }
    return positions;
}

/// A click measures the nearest open candidate by hand, after the choices so far. `y` may be empty.
void addChooser(Panel& panel, const Scene& scene, const Campaign& campaign, const Numbers& x, const Numbers& y) {
    const Rows open = unmeasured(scene, campaign);
    if (open.empty()) {
        return;
    }
    const auto rowOf = [rows = campaign.pool().rows](std::size_t position) {
        return static_cast<double>(rows[position] + 1);
    };
    Numbers earlier;
    std::ranges::transform(campaign.measured(std::min(scene.integer("measured"), scene.integer("budget") - 1))
                               .subspan(campaign.startCount()),
                           std::back_inserter(earlier), rowOf);
    panel.handles.push_back(
        {.name = "chosen",
         .reach = Handle::Reach::Anywhere,
         .x = x[open.front()],
         .y = y.empty() ? panel.y.range.centre() : y[open.front()],
         .drawn = false,
         .movedTo = [=, across = panel.x.range.span(), up = panel.y.range.span()](double toX, double toY) {
             Numbers chosen = earlier;
             chosen.push_back(rowOf(std::ranges::min(open, {}, [&](std::size_t i) {
                 return std::hypot((x[i] - toX) / across, y.empty() ? 0 : (y[i] - toY) / up);
             })));
             return Parameters{{"strategy", std::string("hand")},
                               {"measured", static_cast<double>(chosen.size())},
                               {"chosen", chosen}};
         }});
}

Axis poolAxis(const Scene& scene) {
    return zoomedX(scene, "fit",
                   {scene.data->inputs.front().name, extentOf(scene.data->x()).widenedIfFlat().padded(0.04)});
}

Axis measuredAxis(const Scene& scene, const std::string& prefix) {
    return {prefix + scene.data->target.name,
            extentOf(scene.data->y()).widenedIfFlat().padded(isCurve(scene) ? 0.35 : 0.05)};
}

}  // namespace

Panel campaignFitPanel(const Scene& scene, Campaign& campaign) {
    const Campaign::State& state = campaign.after(scene.integer("measured"));
    const Pool& pool = campaign.pool();
    const auto measured = campaign.measured(scene.integer("measured"));
    const Rows known(measured.begin(), measured.end());
    const Numbers knownY = toNumbers(pool.candidates.y(known));
    Panel panel{.name = "fit",
                .title = "The fit so far",
                .description = "The model after the measurements so far.",
                .readout = counted(known.size(), isSynthetic(scene) ? "synthetic measurement" : "measurement")};
    if (!isCurve(scene)) {
        panel.x = measuredAxis(scene, "True ");
        panel.y = measuredAxis(scene, "Predicted ");
        const Numbers ends{panel.x.range.low, panel.x.range.high};
        panel.marks = {{"diagonal", "", Role::Truth, Curve{ends, ends, Stroke::Dashed}},
                       {"test", "Held out", Role::Posterior,
                        Points{toNumbers(pool.test.y), toNumbers(state.model(pool.test.x).values.mean)}},
                       {"data", "Measured", Role::Data,
                        Points{knownY, toNumbers(state.model(pool.candidates.x(known, Eigen::all)).values.mean)}}};
        return framed(scene, std::move(panel));
    }
    panel.x = poolAxis(scene);
    panel.y = zoomedY(scene, "fit", measuredAxis(scene, ""));
    const Numbers grid = evenGrid(panel.x.range, 241);
    const Marginals at =
        state.model((toVector(grid).array() - pool.encoding.input(0).shift) / pool.encoding.input(0).scale).values;
    const Numbers x = valuesAt(scene.data->x(), pool.rows);
    const Numbers openX = valuesAt(x, unmeasured(scene, campaign));
    panel.marks = {
        {"total", "95% for y (with noise)", Role::Noise, bandOf(grid, at.mean, centralZ(0.95) * at.totalSd())},
        {"epistemic", "95% for f (epistemic)", Role::Posterior,
         bandOf(grid, at.mean, centralZ(0.95) * at.epistemicSd())},
        {"pool", "Candidates", Role::Unseen, Points{openX, Numbers(openX.size(), panel.y.at(0.02)), Glyph::Tick}}};
    if (const auto truth = ToyGenerator::of(scene)) {
        panel.marks.push_back({"truth", "Truth", Role::Truth,
                               sampledCurve(grid, [&](double place) { return truth->truth(place); }, Stroke::Dashed)});
    }
    if (state.next) {
        panel.marks.push_back({"next", "Next", Role::Likelihood, Rule{x[*state.next], Stroke::Thin}});
    }
    panel.marks.push_back({"mean", "Mean", Role::Posterior, Curve{grid, toNumbers(at.mean)}});
    panel.marks.push_back({"data", "Measured", Role::Data, Points{valuesAt(x, known), knownY}});
    addChooser(panel, scene, campaign, x, {});
    return panel;
}

Panel acquisitionPanel(const Scene& scene, Campaign& campaign) {
    const Campaign::State& state = campaign.after(scene.integer("measured"));
    const Pool& pool = campaign.pool();
    const bool total = scene.text("strategy") == "total";
    const Numbers x =
        isCurve(scene) ? valuesAt(scene.data->x(), pool.rows) : toNumbers(state.model(pool.candidates.x).values.mean);
    const Numbers worth = toNumbers(state.acquisition);
    Panel panel = framed(scene, {.name = "acquisition",
                                 .title = "What each is worth",
                                 .description = "The uncertainty at each candidate. A click measures one by hand.",
                                 .x = isCurve(scene) ? poolAxis(scene) : measuredAxis(scene, "Predicted "),
                                 .y = {total ? "Total sd" : "Epistemic sd", densityRange(extentOf(worth).high)}});
    const Rows open = unmeasured(scene, campaign);
    panel.marks.push_back(
        {"candidates", "", total ? Role::Noise : Role::Posterior, Points{valuesAt(x, open), valuesAt(worth, open)}});
    if (state.next) {
        panel.marks.push_back(
            {"next", "Next", Role::Likelihood, Points{{x[*state.next]}, {worth[*state.next]}, Glyph::Ring}});
        if (!scene.data->rowNames.empty()) {
            panel.readout = scene.data->rowNames[pool.rows[*state.next]];
        }
    }
    addChooser(panel, scene, campaign, x, isCurve(scene) ? Numbers{} : worth);
    return panel;
}

}  // namespace credence
