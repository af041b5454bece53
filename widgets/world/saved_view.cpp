#include "widgets/world/saved_view.h"

#include "genlib/core/text.h"
#include "netdebug/incident/clipper.h"

#include <fmt/format.h>

#include <ranges>

namespace seedscope {

using protocol::Id;

namespace {

using Settings = std::map<std::string, std::string>;

template <class Flags>
using FlagNames = std::initializer_list<std::pair<std::string_view, bool Flags::*>>;

const FlagNames<SceneLayers> layerNames{{"level", &SceneLayers::level},
                                        {"hit-boxes", &SceneLayers::hitBoxes},
                                        {"client-shapes", &SceneLayers::clientShapes},
                                        {"error-lines", &SceneLayers::errorLines},
                                        {"error-map", &SceneLayers::errorMap},
                                        {"corrections", &SceneLayers::corrections},
                                        {"marks", &SceneLayers::marks},
                                        {"trails", &SceneLayers::trails},
                                        {"labels", &SceneLayers::labels}};
const FlagNames<SignsSeen> signNames{{"hit-box", &SignsSeen::hitBox},
                                     {"predicted", &SignsSeen::predicted},
                                     {"ghost", &SignsSeen::ghost},
                                     {"missing", &SignsSeen::missing},
                                     {"correction", &SignsSeen::correction}};
constexpr std::array<std::string_view, 3> facingNames{"top", "front", "side"};
constexpr std::array<std::string_view, 3> basisNames{"ping", "epoch", "motion"};
constexpr std::size_t mostEmphasised = 256;
constexpr int largestSide = 8192;

template <class Flags>
std::string textOf(const Flags& flags, FlagNames<Flags> names) {
    std::vector<std::string_view> words;
    for (const auto& [name, flag] : names) {
        if (flags.*flag) {
            words.push_back(name);
        }
    }
    return fmt::to_string(fmt::join(words, " "));
}

template <class Flags>
void read(std::string_view text, Flags& flags, FlagNames<Flags> names) {
    for (const auto& [name, flag] : names) {
        flags.*flag = std::ranges::count(wordsOf(text), name) > 0;
    }
}

template <class Choice>
std::optional<Choice> choiceOf(std::span<const std::string_view> names, std::string_view word) {
    const auto found = std::ranges::find(names, word);
    return found != names.end() ? std::optional(Choice(found - names.begin())) : std::nullopt;
}

std::optional<double> secondsIn(std::string_view word) {
    const std::optional<double> number = parseNumber<double>(word);
    return number && std::abs(*number) <= protocol::largestNumber ? number : std::nullopt;
}

/// "ping 12.5 12.3 -": the clock's basis and offset, and the shift of each mode.
std::string textOf(const Alignment& alignment) {
    std::string text = fmt::format("{} {}", basisNames.at(std::size_t(alignment.clock.basis)),
                                   alignment.clock.seconds);
    for (const std::optional<ShiftFit>& fit : alignment.fits) {
        text += fit ? fmt::format(" {}", fit->shift) : " -";
    }
    return text;
}

std::optional<Alignment> alignmentIn(std::span<const std::string_view> words) {
    Alignment alignment;
    if (words.size() != 2 + alignment.fits.size() || !secondsIn(words[1])) {
        return std::nullopt;
    }
    alignment.clock = {choiceOf<ClockBasis>(basisNames, words[0]).value_or(ClockBasis::Motion),
                       *secondsIn(words[1])};
    for (std::size_t mode = 0; mode < alignment.fits.size(); ++mode) {
        if (const std::optional<double> shift = secondsIn(words[2 + mode])) {
            alignment.fits.at(mode) = ShiftFit{*shift};
        }
    }
    return alignment;
}

void readName(std::string_view key, const std::string& name, SavedView& saved) {
    if (key == "space") {
        saved.request.space = name;
    } else if (key == "selected") {
        saved.selected = Id::spelt(name);
    } else if (key == "hit") {
        saved.hit = Id::spelt(name);
    } else if (key.starts_with("emphasised.")) {
        saved.emphasised.push_back(Id::spelt(name));
    } else if (key.starts_with("hidden-channel.")) {
        saved.request.hiddenChannels.insert(name);
    }
}

void readSetting(std::string_view key, std::string_view value, SavedView& saved) {
    constexpr std::string_view alignmentOf = "alignment.";
    SceneRequest& request = saved.request;
    const std::vector<std::string_view> words = wordsOf(value);
    std::vector<int> numbers;
    numbers.reserve(words.size());
    for (const std::string_view word : words) {
        numbers.push_back(parseNumber<int>(word).value_or(0));
    }
    if (key == "server") {
        request.server = parseNumber<PeerId>(value);
    } else if (key == "time-view") {
        request.view = value == "lag-aligned" ? TimeView::LagAligned : TimeView::SameInstant;
    } else if (key == "facing") {
        request.facing = choiceOf<Facing>(facingNames, value);
    } else if (key == "hidden-peers") {
        request.hiddenPeers = {numbers.begin(), numbers.end()};
    } else if (key == "layers") {
        read(value, saved.layers, layerNames);
    } else if (key == "legend") {
        read(value, saved.signs, signNames);
    } else if (key == "pixels" && numbers.size() == 2) {
        saved.size = {std::clamp(numbers[0], 1, largestSide),
                      std::clamp(numbers[1], 1, largestSide)};
    } else if (key == "finding" && words.size() == 2) {
        if (const auto cause = findNamed(allCauses(), &CauseInfo::name, words[0], "cause")) {
            saved.finding = {(*cause)->cause, numbers[1]};
        }
    } else if (const auto alignment =
                   key.starts_with(alignmentOf) ? alignmentIn(words) : std::nullopt) {
        request.alignments[parseNumber<PeerId>(key.substr(alignmentOf.size())).value_or(0)] =
            *alignment;
    }
}

} // namespace

SavedView SavedView::from(const CapturedView& view) {
    SavedView saved{.t = view.time.value_or(0), .shown = view.shown, .pin = view.pin};
    for (const auto& [key, value] : view.settings) {
        if (key.starts_with(namingSetting)) {
            readName(std::string_view(key).substr(namingSetting.size()), value, saved);
        } else {
            readSetting(key, value, saved);
        }
    }
    return saved;
}

CapturedView SavedView::captured() const {
    Settings settings{
        {"time-view", request.view == TimeView::LagAligned ? "lag-aligned" : "same-instant"},
        {"hidden-peers", fmt::to_string(fmt::join(request.hiddenPeers, " "))},
        {"layers", textOf(layers, layerNames)},
        {"legend", textOf(signs, signNames)},
        {"pixels", fmt::format("{} {}", size.width(), size.height())}};
    const auto name = [&](const std::string& key, const std::string& text) {
        settings[std::string(namingSetting) + key] = text;
    };
    name("space", request.space);
    if (selected) {
        name("selected", selected->text());
    }
    if (hit) {
        name("hit", hit->text());
    }
    for (int index = 0; const Id& id : emphasised | std::views::take(mostEmphasised)) {
        name(fmt::format("emphasised.{}", index++), id.text());
    }
    for (int index = 0; const std::string& channel : request.hiddenChannels) {
        name(fmt::format("hidden-channel.{}", index++), channel);
    }
    if (request.server) {
        settings["server"] = std::to_string(*request.server);
    }
    if (request.facing) {
        settings["facing"] = facingNames.at(std::size_t(*request.facing));
    }
    if (finding) {
        settings["finding"] = fmt::format("{} {}", infoOf(finding->first).name, finding->second);
    }
    for (const auto& [peer, alignment] : request.alignments) {
        settings[fmt::format("alignment.{}", peer)] = textOf(alignment);
    }
    return {.shown = shown, .pin = pin, .time = t, .settings = std::move(settings)};
}

Highlights SavedView::highlights() const {
    Highlights highlights{selected ? std::optional(selected->key) : std::nullopt};
    for (const Id& id : emphasised) {
        highlights.emphasised.insert(id.key);
    }
    return highlights;
}

} // namespace seedscope
