#pragma once

#include "netdebug/diagnosis/story.h"

#include <unordered_map>

namespace seedscope {

/// Every entity of both peers, ten times a second. It is the one pass that touches them all, so it
/// only notes which are worth a closer look.
class Census {
public:
    static constexpr double step = 0.1;

    /// What is remembered of an entity that both have.
    struct Record {
        TraitsPointer shown;
        TraitsPointer truth;
        bool propsDiffer = false;
        bool shapesDiffer = false;
        double size = 0;
        double speed = 0;
        Vec3 position; ///< On the server.
        double apart = 0;
        double suspicion = 0; ///< `apart` in tolerances, and slow to fall.
        int wrongRolls = 0;   ///< In a row.
        double rightSince = never;
        double seen = -never;
    };

    struct Roll {
        double t = 0; ///< The server's.
        std::vector<const Record*> shared;
        std::vector<TraitsPointer> onlyShown;
        std::vector<TraitsPointer> notShown;
    };

    /// Null unless both peers are known at that time. Valid until the next call.
    const Roll* take(const Pairing& pair, const Aligner& aligner, double t);

    [[nodiscard]] const std::unordered_map<EntityKey, Record>& records() const { return records_; }

    /// How many times an entity has come to be on both peers.
    [[nodiscard]] std::size_t compared() const { return compared_; }

private:
    void compare(const Aligner& aligner, const TraitsPointer& shown, const Vec3& position,
                 const Moment& server, std::size_t row);
    [[nodiscard]] bool isRelevant(EntityKey key) const;

    std::unordered_map<EntityKey, Record> records_;
    std::shared_ptr<const protocol::Relevant> relevant_;
    std::vector<EntityKey> relevantKeys_; ///< In order.
    Roll roll_;
    std::size_t compared_ = 0;
    int rolls_ = 0;
    bool begun_ = false; ///< The client has shown something: it is no longer loading.
};

} // namespace seedscope
