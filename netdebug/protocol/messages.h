#pragma once

#include "genlib/core/layers.h"
#include "netdebug/protocol/vec3.h"

#include <map>
#include <memory>
#include <optional>

// What a peer can say, as docs/protocol.md describes it.
namespace seedscope::protocol {

inline constexpr int version = 1;
inline constexpr std::uint16_t defaultPort = 7471;

/// Beyond this, squares of distances and steps in time stop being meaningful.
inline constexpr double largestNumber = 1e15;
inline constexpr std::size_t longestName = 256;

enum class Role { Server, Client };
enum class Up { MinusY, Y, Z };
enum class Mode { Interpolated, Predicted };

inline constexpr Mode allModes[] = {Mode::Interpolated, Mode::Predicted};

constexpr const char* nameOf(Role role) {
    return role == Role::Server ? "server" : "client";
}

constexpr const char* nameOf(Mode mode) {
    return mode == Mode::Interpolated ? "interpolated" : "predicted";
}

/// Stands for an id wherever ids are compared. A whole number is its own key, in quotes or not,
/// and other text is hashed: no table of ids has to be shared between threads, or grows for ever.
using EntityKey = std::uint64_t;

struct Id {
    EntityKey key = 0;
    std::string word; ///< Empty where the key spells the id.

    /// The key of a word is the same in every build, but files hold the word all the same.
    static Id spelt(std::string_view text);

    [[nodiscard]] std::string text() const { return word.empty() ? std::to_string(key) : word; }

    friend bool operator==(const Id&, const Id&) = default;
};

struct Shape {
    enum class Form { Box, Circle };
    enum class Purpose { Body, Hurt, Attack };

    Form form = Form::Box;
    Purpose purpose = Purpose::Body;
    Vec3 size; ///< Of a circle, its diameter on every axis.
    Vec3 offset;

    friend bool operator==(const Shape&, const Shape&) = default;
};

/// Each value as JSON text.
using Props = std::map<std::string, std::string>;

/// The members of an entity other than `id`, `p`, `v` and `r`. Most hold until they are sent again.
struct TraitChanges {
    std::optional<std::string> kind;
    std::optional<Mode> mode;
    std::optional<std::vector<Shape>> shapes;
    std::optional<Props> props;
    bool teleport = false;
    std::string json; ///< All of them as they were sent, unknown ones too, with no braces around.
};

/// How an entity was written, where its values do not tell.
struct Spelling {
    bool quotedId = false;
    bool deepPosition = false; ///< With three numbers.
    bool deepVelocity = false;
};

struct Entity {
    Id id;
    Vec3 position;
    std::optional<Vec3> velocity;
    std::optional<double> rotation;
    bool teleport = false;
    Spelling spelling;
    std::shared_ptr<const TraitChanges> changes; ///< Null on most frames.
};

struct Frame {
    std::vector<Entity> entities; ///< In the order of their keys, each once.
    std::optional<std::int64_t> tick;
    bool partial = false;
    bool hasDepth = false;                ///< Some position has three numbers.
    std::vector<std::uint32_t> sentOrder; ///< Places in `entities`. Empty if they came in order.
    /// Every member but `t` and `e` as JSON, if one is unknown or is not written the usual way.
    std::string unusualHead;
};

struct Correction {
    Id id;
    Vec3 from;
    Vec3 to;
    std::optional<std::int64_t> sequence;
};

struct Hit {
    Id id;
    Id by;
    Id target;
    std::optional<bool> accepted;
    std::optional<double> rewoundTo;
};

struct Relevant {
    std::string client;
    std::vector<EntityKey> keys;
    std::vector<Id> ids; ///< The same entities, with their names.
};

struct Net {
    enum class Snapshot { Ok, Late, Lost };

    std::optional<double> roundTrip;
    std::optional<double> loss;
    std::optional<double> bytesIn;
    std::optional<double> bytesOut;
    std::optional<Snapshot> snapshot;
};

struct Counters {
    std::map<std::string, double> values;
};

struct World {
    std::string recipe; ///< A seed link, or a recipe's JSON.
    std::string seed;
    std::string level;
    std::string digest;
    std::optional<GridLayer> grid; ///< Its legend has no colours.
    double tileSize = 1;
    Vec3 origin;
};

struct Draw {
    struct Label {
        Vec3 position;
        std::string text;
    };

    std::string channel;
    std::vector<std::vector<Vec3>> lines;
    std::vector<Label> labels;
};

struct Mark {
    std::string text;
    std::optional<Vec3> position;
    std::string image; ///< A PNG in base64, as it was sent.
};

struct Suspend {};
struct Resume {};

struct Gap {
    std::int64_t frames = 0;
};

/// A message about one moment of one space.
struct Timed {
    using Body = std::variant<Frame, Correction, Hit, Relevant, Net, Counters, World, Draw, Mark,
                              Suspend, Resume, Gap>;

    double t = 0;
    std::string space;
    Body body;
};

/// The token is left out, so that nothing downstream can record it.
struct Auth {};

struct Hello {
    Role role = Role::Client;
    std::string name;
    std::string game;
    std::string build;
    std::string run;
    std::optional<double> epoch;
    std::optional<double> tickRate;
    std::optional<double> interpolationDelay;
    Up up = Up::MinusY;
    bool answersPing = false;
};

struct Pong {
    std::int64_t number = 0;
    double t = 0;
};

/// Of a type that a later version may define.
struct Unknown {};

using Message = std::variant<Unknown, Auth, Hello, Pong, Timed>;

/// Null for any other message.
inline const Frame* frameIn(const Message& message) {
    const auto* timed = std::get_if<Timed>(&message);
    return timed != nullptr ? std::get_if<Frame>(&timed->body) : nullptr;
}

} // namespace seedscope::protocol
