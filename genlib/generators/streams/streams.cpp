#include "genlib/generators/streams/streams.h"

#include "genlib/generators/streams/spacing.h"
#include "genlib/generators/streams/stream.h"

#include <numeric>

namespace seedscope {
namespace {

constexpr double furthestStream = 1e9;
constexpr int mostStreams = 10000;
constexpr int settlingSteps = 10;

constexpr Colour meadow = 0xff9dbb74;
constexpr Colour water = 0xff3a86c0;

std::vector<Param> params() {
    return {
        {"fill", "Fill", "Villages", RealParam{0.4, {0, 1}}, shareUnit,
         "How many of the sites are settled. Raising it only adds villages, as when players join."},
        {"length", "Length", "Streams", IntegerParam{10, {1, 200}, {{2, 30}}}, "rows",
         "How far each stream reaches from the river."},
        {"meander", "Meander", "Streams", RealParam{1, {0, 1}}, shareUnit,
         "How far a stream may swing sideways. At 100% it moves up to two columns for each row."},
        {"spacing", "Spacing", "Streams", IntegerParam{2, {2, 32}, {{2, 8}}}, "columns",
         "The distance along the river between streams, which leave it up and down in turn."},
        {"first_stream", "First stream", "Window",
         IntegerParam{0, {-furthestStream, furthestStream}, {{-50, 50}}}, "",
         "The map is endless both ways, and a stream is the same in any window that holds it."},
        {"stream_count", "Streams", "Window", IntegerParam{12, {1, mostStreams}, {{1, 60}}}, "",
         "How many streams the result holds."},
    };
}

std::vector<Metric> metrics() {
    return {
        {"site_count", "Sites", "", "Squares on which a village may stand.", true},
        {"village_count", "Villages", "", "Sites that are settled.", true},
        {"fewest_sites", "Fewest on a stream", "sites", "On the poorest stream.", true},
        {"most_sites", "Most on a stream", "sites", "On the richest stream.", true},
        {"village_spacing", "Village spacing", "tiles",
         "The mean distance from a village to its nearest neighbour."},
        {"closest_villages", "Closest villages", "tiles",
         "The least distance between two villages."},
        {"stream_length", "Stream length", "tiles", "The mean length along the curves."},
        {"shortest_stream", "Shortest stream", "tiles", "Along its curve."},
        {"longest_stream", "Longest stream", "tiles", "Along its curve."},
    };
}

std::vector<Preset> presets() {
    return {
        {"valley", "Valley", {}},
        {"frontier",
         "Frontier",
         {{"spacing", 4}, {"length", 14}, {"stream_count", 9}, {"fill", 0.12}}},
        {"polders",
         "Polders",
         {{"meander", 0.12}, {"length", 6}, {"stream_count", 9}, {"fill", 0.95}}},
        {"delta", "Delta", {{"spacing", 3}, {"length", 28}, {"stream_count", 26}, {"fill", 0.25}}},
    };
}

StreamRules rulesOf(const Inputs& inputs) {
    return {inputs.integer("spacing"), inputs.integer("length"), inputs.real("meander")};
}

class Streams {
public:
    explicit Streams(const Inputs& inputs)
        : rules_(rulesOf(inputs)), first_(inputs.integer("first_stream")),
          count_(inputs.integer("stream_count")), fill_(inputs.real("fill")) {}

    Result<Artifact> operator()(Seed seed, const RunOptions& options) const {
        // The steps: the river, each stream, the sites, then the settling.
        const int drawn = std::min(options.untilStep, count_);
        const int settling = std::min(options.untilStep - count_ - 1, settlingSteps);
        const double fill = settling == settlingSteps ? fill_ : fill_ * settling / settlingSteps;

        CurvesLayer streams{.colour = water, .width = 0.2};
        GraphLayer controls{.glyph = Glyph::Square, .colour = 0xff7a3fb8};
        MarkersLayer sites{.types = {{"site", Glyph::Dot, 0xfff4efd8, 0.24}},
                           .columns = {{"stream"}}};
        MarkersLayer villages{.types = {{"village", Glyph::House, 0xffe8743b, 0.7}},
                              .columns = {{"stream"}, {"rank"}}};
        std::vector<std::size_t> sitesByStream;
        for (std::int64_t number = first_; number < first_ + drawn; ++number) {
            if (options.stop.stop_requested()) {
                return cancelled();
            }
            Stream stream(rules_, seed, number);
            streams.items.push_back(std::move(stream.curve));
            addChain(controls, stream.controls);
            sitesByStream.push_back(stream.sites.size());
            for (const Site& site : settling >= 0 ? std::span(stream.sites) : std::span<Site>()) {
                sites.add({0, site.centre}, {static_cast<double>(number)});
                if (site.rank < fill) {
                    villages.add({0, site.centre}, {static_cast<double>(number), site.rank});
                }
            }
        }

        Artifact artifact{.bounds = bounds(), .ground = meadow};
        if (options.listSteps) {
            artifact.steps = steps();
        }
        if (settling == settlingSteps) {
            artifact.metrics = measure(streams, sitesByStream, villages);
        }
        const Curve river = riverBetween(rules_, first_ - 1, first_ + count_);
        artifact.layers.push_back({"streams", "Streams", std::move(streams)});
        artifact.layers.push_back({"river", "River", CurvesLayer{{river}, water, 0.62}});
        artifact.layers.push_back({"controls", "Control points", std::move(controls), false});
        artifact.layers.push_back({"sites", "Sites", std::move(sites)});
        artifact.layers.push_back({"villages", "Villages", std::move(villages)});
        return artifact;
    }

private:
    [[nodiscard]] std::vector<double> measure(const CurvesLayer& streams,
                                              std::span<const std::size_t> sitesByStream,
                                              const MarkersLayer& villages) const {
        const auto [fewest, most] = std::ranges::minmax(sitesByStream);
        const VillageSpacing spacing = spacingOf(villages.items, rules_.length);
        std::vector<double> lengths(streams.items.size());
        std::ranges::transform(streams.items, lengths.begin(), lengthOf);
        const auto [shortest, longest] = std::ranges::minmax(lengths);
        return {std::accumulate(sitesByStream.begin(), sitesByStream.end(), 0.0),
                static_cast<double>(villages.items.size()),
                static_cast<double>(fewest),
                static_cast<double>(most),
                spacing.mean,
                spacing.least,
                std::accumulate(lengths.begin(), lengths.end(), 0.0) / count_,
                shortest,
                longest};
    }

    static void addChain(GraphLayer& graph, const std::vector<Point>& points) {
        const auto first = static_cast<int>(graph.nodes.size());
        graph.nodes.insert(graph.nodes.end(), points.begin(), points.end());
        for (int node = first + 1; node < std::ssize(graph.nodes); ++node) {
            graph.edges.push_back({node - 1, node});
        }
    }

    [[nodiscard]] Rect bounds() const {
        const double left = rules_.mouthOf(first_ - 1).x;
        return {left, -1.0 - rules_.length, rules_.mouthOf(first_ + count_).x - left,
                2.0 * rules_.length + 3};
    }

    [[nodiscard]] std::vector<std::string> steps() const {
        std::vector<std::string> captions = {"Lay the river"};
        for (std::int64_t number = first_; number < first_ + count_; ++number) {
            captions.push_back(fmt::format("Draw stream {}", number));
        }
        captions.emplace_back("Find the sites along the streams");
        for (int step = 1; step <= settlingSteps; ++step) {
            captions.push_back(
                fmt::format("Settle {:.3g}% of the sites", 100 * fill_ * step / settlingSteps));
        }
        return captions;
    }

    StreamRules rules_;
    std::int64_t first_;
    int count_;
    double fill_;
};

Values window(const Inputs& inputs, double left, double right) {
    const int spacing = inputs.integer("spacing");
    const double first =
        std::clamp(std::floor(left / spacing) - 1, -furthestStream, furthestStream);
    const double count = std::clamp<double>(std::ceil(right / spacing) + 2 - first, 1, mostStreams);
    return {{"first_stream", static_cast<std::int64_t>(first)},
            {"stream_count", static_cast<std::int64_t>(count)}};
}

} // namespace

Generator streamsGenerator() {
    return {.name = "streams",
            .title = "Streams",
            .summary = "An endless river whose streams never cross, with villages along them.",
            .revision = 1,
            .params = params(),
            .metrics = metrics(),
            .presets = presets(),
            .prepare = [](Inputs& inputs) -> Result<Runner> { return Streams(inputs); },
            .window = window};
}

} // namespace seedscope
