#include "genlib/generators/island/island.h"

#include "genlib/generators/island/terrain.h"
#include "genlib/navigation/tile_runs.h"
#include "genlib/noise/fractal_noise.h"

namespace seedscope {
namespace {

constexpr Colour deepSea = 0xff27659c;

std::vector<Param> params() {
    // A row's sums must fit the 32 and 16 bits that terrain.cpp gives them.
    const IntegerParam side = {.initial = 512, .range = {2, 8192}, .usual = {{32, 1024}}};
    const Condition masked = {"mask", {"radial", "rolling"}};
    const Condition rolling = {"mask", {"rolling"}};
    const auto levels = [](int initial, int usualMost) {
        return IntegerParam{initial, {0, 255}, Range{0, static_cast<double>(usualMost)}};
    };
    return {
        {"width", "Width", "Map", side, "tiles", "The map's size from west to east."},
        {"height", "Height", "Map", side, "tiles", "The map's size from north to south."},
        {"water", "Water", "Map", RealParam{0.6, {0, 1}}, shareUnit,
         "How much of the map lies under the sea, whatever the seed."},
        {"frequency", "Frequency", "Noise", RealParam{4, {0.1, 1024}, {{0.5, 16}}, 1}, "cycles",
         "Cycles of the first octave across the map's longer side. More gives smaller features."},
        {"octaves", "Octaves", "Noise", IntegerParam{6, {1, 12}}, "",
         "Layers of noise, each finer and fainter than the one before."},
        {"persistence", "Persistence", "Noise", RealParam{0.5, {0, 1}}, "",
         "Each octave's strength against the one before. More gives rougher coasts."},
        {"lacunarity", "Lacunarity", "Noise", RealParam{2, {1, 4}}, "",
         "Each octave's frequency against the one before."},
        {"mask", "Mask", "Outline", ChoiceParam{"radial", {"radial", "rolling", "none"}}, "",
         "What lowers the edges into the sea: a round gradient, or a heap of rolling particles."},
        {"falloff", "Falloff", "Outline", RealParam{0.7, {0, 1}}, shareUnit,
         "How steeply the mask sinks. More gives one compact island.", masked},
        {"particles", "Particles", "Outline", IntegerParam{3000, {1, 50000}, {{10, 6000}}}, "",
         "How many roll. Fewer give a more ragged outline.", rolling},
        {"particle_life", "Particle life", "Outline", IntegerParam{50, {1, 500}, {{1, 100}}},
         "steps", "How long each rolls. Longer spreads the land towards the edges.", rolling},
        {"shallows", "Shallows", "Terrain", levels(14, 80), "levels",
         "How far below the water line the deep sea begins. Heights run from level 0 to 255."},
        {"coast", "Coast", "Terrain", levels(6, 80), "levels",
         "How far above the water line the beaches reach."},
        {"plains", "Plains", "Terrain", levels(45, 160), "levels",
         "How far above the water line the plains reach. Forest follows."},
        {"hills",
         "Hills from",
         "Terrain",
         levels(165, 255),
         "levels",
         "The height at which forest gives way to hills.",
         {},
         "mountains"},
        {"mountains", "Mountains from", "Terrain", levels(215, 255), "levels",
         "The height at which hills give way to mountains."},
        {"relief", "Relief", "Terrain", RealParam{1, {0, 4}, {}, 1}, "",
         "The strength of the hill shading. It changes no tile."},
    };
}

std::vector<Metric> metrics() {
    return {
        {"land_share", "Land", shareUnit, "Tiles at or above the water line."},
        {"mean_height", "Mean height", "", "Over land and sea, from 0 to 1."},
        {"water_line", "Water line", "", "The height of the lowest land."},
        {"forest_share", "Forest", shareUnit, "Of all tiles."},
        {"mountain_share", "Mountains", shareUnit, "Of all tiles."},
        {"edge_land", "Land on the edge", "tiles", "Land that the map's border cuts off.", true},
        {"islands", "Islands", "", "Pieces of land, down to one tile. A corner joins none.", true},
        {"largest_island", "Largest island", shareUnit, "Of all land."},
        {"lakes", "Lakes", "", "Waters that land encloses, down to one tile.", true},
        {"coast_length", "Coast length", "tiles",
         "Sides of tiles between land and water, lakes included.", true},
    };
}

std::vector<Preset> presets() {
    return {
        {"isle", "Isle", {}},
        {"archipelago",
         "Archipelago",
         {{"frequency", 9.0},
          {"water", 0.8},
          {"falloff", 0.05},
          {"shallows", 30},
          {"coast", 9},
          {"plains", 40},
          {"hills", 225},
          {"mountains", 245},
          {"relief", 0.6}}},
        {"continent",
         "Continent",
         {{"mask", "rolling"},
          {"width", 704},
          {"height", 400},
          {"water", 0.55},
          {"frequency", 5.0},
          {"persistence", 0.55},
          {"particle_life", 25}}},
        {"highlands",
         "Highlands",
         {{"mask", "none"},
          {"water", 0.14},
          {"frequency", 3.0},
          {"octaves", 8},
          {"coast", 3},
          {"plains", 25},
          {"hills", 140},
          {"mountains", 185},
          {"relief", 1.6}}},
    };
}

std::vector<TileKind> legend() {
    return {{'~', "deep sea", false, deepSea},    {'-', "shallows", false, 0xff4a9fc4},
            {'.', "coast", true, 0xffe8d9a6},     {'"', "plains", true, 0xff9cbf68},
            {'f', "forest", true, 0xff4f8a50},    {'n', "hills", true, 0xff958a6e},
            {'^', "mountains", false, 0xffe6e6e8}};
}

std::vector<Colour> shadePalette() {
    constexpr int level = landShades / 2;
    const auto veil = [](int alpha, Colour rgb) { return static_cast<Colour>(alpha) << 24U | rgb; };
    std::vector<Colour> palette;
    palette.reserve(256);
    for (int shade = 0; shade < 256; ++shade) {
        palette.push_back(shade >= landShades ? veil((shade - landShades) * 2, 0x0a1f40)
                          : shade < level     ? veil((level - shade) * 3 / 2, 0x101828)
                                              : veil(shade - level, 0xfffbe6));
    }
    return palette;
}

/// The steps that follow those of the octaves.
enum class Stage { Mask, WaterLine, Bands, Shading };

class Island {
public:
    explicit Island(Inputs inputs)
        : inputs_(std::move(inputs)), size_{inputs_.integer("width"), inputs_.integer("height")},
          fractal_{inputs_.integer("octaves"),
                   inputs_.real("frequency") / std::max(size_.x, size_.y),
                   inputs_.real("lacunarity"), inputs_.real("persistence")} {}

    Result<Artifact> operator()(Seed seed, const RunOptions& options) const {
        const auto reaches = [&](Stage stage) {
            return options.untilStep - fractal_.octaves >= static_cast<int>(stage);
        };
        std::vector<Octave> octaves = octavesOf(fractal_, seed);
        octaves.resize(std::min(options.untilStep, fractal_.octaves - 1) + 1);
        Raster<float> heights = fractalNoise(size_, octaves, options.threads, options.stop);
        if (options.stop.stop_requested()) {
            return cancelled();
        }
        const double mean =
            shapeHeights(heights, reaches(Stage::Mask) ? maskOf(seed) : Mask::none(size_));

        Artifact artifact{.bounds = {0, 0, size_.corner().x, size_.corner().y},
                          .steps = options.listSteps ? steps() : std::vector<std::string>()};
        if (reaches(Stage::WaterLine)) {
            const float line = waterLine(heights);
            Bands bands =
                bandsOf(heights, reaches(Stage::Bands) ? bandStarts(line)
                                                       : BandStarts{line, line, line, 2, 2, 2});
            if (reaches(Stage::Shading)) {
                artifact.metrics = measure(bands, mean, line);
            }
            artifact.layers.push_back(
                {"tiles", "Terrain", GridLayer{std::move(bands.tiles), legend()}});
            if (reaches(Stage::Shading)) {
                artifact.layers.push_back(
                    {"shading", "Hill shading",
                     ImageLayer{shadesOf(heights, line, relief()), shadePalette()}});
            }
        }
        const bool alone = artifact.layers.empty();
        artifact.layers.push_back({"height", "Height", FieldLayer{std::move(heights)}, alone});
        return artifact;
    }

private:
    [[nodiscard]] Mask maskOf(Seed seed) const {
        const std::string& kind = inputs_.text("mask");
        Mask mask = kind == "radial"    ? Mask::radial(size_)
                    : kind == "rolling" ? Mask::rolling(size_, inputs_.integer("particles"),
                                                        inputs_.integer("particle_life"), seed)
                                        : Mask::none(size_);
        mask.sharpness = static_cast<float>(inputs_.real("falloff"));
        return mask;
    }

    [[nodiscard]] float waterLine(const Raster<float>& heights) const {
        const auto under = static_cast<std::size_t>(
            std::llround(inputs_.real("water") * static_cast<double>(heights.size())));
        return under < heights.size() ? nthSmallest(heights.values(), under)
                                      : 1 + std::numeric_limits<float>::epsilon();
    }

    [[nodiscard]] BandStarts bandStarts(float line) const {
        const auto height = [this](const char* key) { return inputs_.integer(key) / 255.0F; };
        BandStarts starts = {line - height("shallows"), line,
                             line + height("coast"),    line + height("plains"),
                             height("hills"),           height("mountains")};
        for (std::size_t i = 1; i < starts.size(); ++i) {
            starts[i] = std::max(starts[i], starts[i - 1]);
        }
        return starts;
    }

    /// The same landscape on a larger map has gentler slopes from tile to tile.
    [[nodiscard]] float relief() const {
        return static_cast<float>(inputs_.real("relief") * std::max(size_.x, size_.y) / 24);
    }

    [[nodiscard]] std::vector<double> measure(const Bands& bands, double mean, float line) const {
        const auto tiles = static_cast<double>(bands.tiles.size());
        const auto share = [&](int band) {
            return static_cast<double>(bands.counts[band]) / tiles;
        };
        double edgeLand = 0;
        for (int y = 0; y < size_.y; ++y) {
            const int step = y == 0 || y == size_.y - 1 ? 1 : size_.x - 1;
            for (int x = 0; x < size_.x; x += step) {
                edgeLand += bands.tiles[{x, y}] >= firstLandBand ? 1 : 0;
            }
        }
        const double land =
            (tiles - static_cast<double>(bands.counts[0] + bands.counts[1])) / tiles;
        constexpr int forest = 4;
        const TileRuns runs(bands.tiles, firstLandBand);
        return {land,
                mean,
                line,
                share(forest),
                share(bandCount - 1),
                edgeLand,
                static_cast<double>(runs.regions()),
                runs.largestRegion() / std::max<double>(runs.area(), 1),
                static_cast<double>(runs.holes()),
                static_cast<double>(runs.outline())};
    }

    [[nodiscard]] std::vector<std::string> steps() const {
        std::vector<std::string> captions;
        for (int octave = 1; octave <= fractal_.octaves; ++octave) {
            captions.push_back(fmt::format("Add octave {}", octave));
        }
        captions.insert(captions.end(), {"Multiply by the mask", "Flood to the water line",
                                         "Cut into terrain bands", "Shade the hills"});
        return captions;
    }

    Inputs inputs_;
    Cell size_;
    Fractal fractal_;
};

} // namespace

Generator islandGenerator() {
    return {.name = "island",
            .title = "Island",
            .summary = "Fractal Perlin noise under a mask, flooded and cut into terrain.",
            .revision = 1,
            .params = params(),
            .metrics = metrics(),
            .presets = presets(),
            .prepare = [](Inputs& inputs) -> Result<Runner> { return Island(inputs); }};
}

} // namespace seedscope
