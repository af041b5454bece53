#include "genlib/explore/shrink.h"
#include "tests/support/worlds.h"

#include <rapidcheck.h>

namespace seedscope::test {

class ShrinkTest : public QObject {
    Q_OBJECT

    static Shrunk shrunk(const Recipe& recipe, const std::string& where,
                         const ShrinkOptions& options = {}) {
        return must(shrink(must(tryPlan(recipe)), must(Expression::parse(where, *recipe.generator)),
                           options));
    }

    static bool holds(const Recipe& recipe, const std::string& where) {
        AssetCache cache;
        const Result<Artifact> made =
            Plan::prepare(recipe, cache, ChangedAssets::Warn).and_then([&](const Plan& plan) {
                return plan.run(recipe.seed);
            });
        return made && must(Expression::parse(where, *recipe.generator))
                           .holds({recipe.seed, made->metrics});
    }

    static std::int64_t whole(const Recipe& recipe, const std::string& key) {
        return std::get<std::int64_t>(recipe.values.at(key));
    }

    /// All that differ from it by one default, one lower size or one file fewer.
    static std::vector<Recipe> oneStepSmaller(const Recipe& recipe) {
        std::vector<Recipe> all;
        for (const Param& param : recipe.params()) {
            if (isSize(param)) {
                for (std::int64_t value = 0; value < whole(recipe, param.key); ++value) {
                    all.emplace_back(recipe).values[param.key] = value;
                }
            } else if (!recipe.isDefault(param)) {
                must(all.emplace_back(recipe).set(param.key, toText(param.initial())));
            }
            const AssetFilesPointer held = recipe.held(param.key);
            for (const std::string& name : held ? held->names : std::vector<std::string>()) {
                const auto fewer = std::make_shared<AssetFiles>(*held);
                std::erase(fewer->names, name);
                all.emplace_back(recipe).heldAssets[param.key] = fewer;
            }
        }
        return all;
    }

private slots:
    void noSingleStepMakesTheAnswerSmaller() {
        int cases = 0;
        for (Seed seed = 1; seed <= 24; ++seed) {
            Random random(seed, "case");
            const Generator& generator =
                *recipeOf(std::array{"jigsaw", "rooms", "digger"}[seed % 3]).generator;
            const Recipe recipe =
                Recipe(generator, generator.presets[random.below(generator.presets.size())])
                    .withSeed(seed);
            const std::string where = fmt::format(
                "{} >= {}", std::array{"loops", "dead_ends", "exit_distance"}[random.below(3)],
                random.between(1, 4));
            if (!holds(recipe, where)) {
                continue;
            }
            ++cases;
            const std::string name = fmt::format("{} seed {}: {}", generator.name, seed, where);
            const Shrunk small = shrunk(recipe, where);
            QCOMPARE(small.end, Shrunk::End::Smallest);
            QCOMPARE(small.recipe.seed, seed);
            QVERIFY2(holds(small.recipe, where), name.c_str());
            for (const Recipe& smaller : oneStepSmaller(small.recipe)) {
                QVERIFY2(!holds(smaller, where), name.c_str());
            }
        }
        QVERIFY(cases >= 12);
    }

    void endsAtExactlyTheCountThatIsAskedFor() {
        QVERIFY(rc::check([] {
            const int rooms = *rc::gen::inRange(1, 16);
            const Seed seed = *rc::gen::arbitrary<Seed>();
            const Recipe small = shrunk(recipeOf("jigsaw", {"room_set=bundled:caverns", "locks=1",
                                                            "tileset=earth", "spawn.chest=40%"})
                                            .withSeed(seed),
                                        fmt::format("room_count >= {}", rooms))
                                     .recipe;
            RC_ASSERT(whole(small, "room_count") == rooms);
            for (const Param& param : small.params()) {
                RC_ASSERT(param.key == "room_count" || small.isDefault(param));
            }
        }));
    }

    void findsWhatHalvingWouldStepOver() {
        const Shrunk small = shrunk(recipeOf("jigsaw"), "room_count == 30 || room_count == 11");
        QCOMPARE(whole(small.recipe, "room_count"), 11);
    }

    void lowersAPairTogether() {
        const Recipe small =
            shrunk(recipeOf("rooms", {"min_rooms=20", "max_rooms=20"}), "room_count >= 7").recipe;
        QVERIFY(holds(small, "room_count == 7"));
        QCOMPARE(whole(small, "max_rooms"), 7);
    }

    void putsBackWhatIsNoSize() {
        const Recipe island =
            shrunk(recipeOf("island", {"width=40", "height=40", "coast=2", "hills=230",
                                       "mountains=240", "particles=7"}),
                   "land_share > 0")
                .recipe;
        QCOMPARE(whole(island, "width"), 2);
        for (const char* key : {"coast", "hills", "mountains", "particles"}) {
            QVERIFY2(island.isDefault(must(island.generator->param(key))), key);
        }
        const Recipe river =
            shrunk(recipeOf("streams", {"first_stream=-9"}), "village_count > 0").recipe;
        QCOMPARE(whole(river, "first_stream"), 0);
    }

    void aFailureStaysTheSameFailure() {
        const Recipe small = shrunk(recipeOf("jigsaw", {"spawn.chest=900"}), "failed").recipe;
        VERIFY_CONTAINS(messageOf(generate(small)), "spawn.chest");
        QVERIFY(whole(small, "spawn.chest") < 5);
        // Taking away files would make it fail, but it did not fail to begin with.
        const Recipe working = shrunk(recipeOf("jigsaw"), "failed || room_count >= 9").recipe;
        QVERIFY(holds(working, "room_count == 9"));
    }

    void threadsChangeNeitherAnswerNorSteps() {
        const Recipe recipe = recipeOf("jigsaw", {"room_count=60", "base=hub"});
        for (const int steps : {25, 20000}) {
            const Shrunk one = shrunk(recipe, "dead_ends >= 6", {.steps = steps, .otherSeeds = 3});
            const Shrunk many =
                shrunk(recipe, "dead_ends >= 6", {.threads = 5, .steps = steps, .otherSeeds = 3});
            QCOMPARE(one.end, steps == 25 ? Shrunk::End::OutOfSteps : Shrunk::End::Smallest);
            QVERIFY(one.steps <= steps && holds(one.recipe, "dead_ends >= 6"));
            QCOMPARE(many.steps, one.steps);
            QCOMPARE(many.recipe.seed, one.recipe.seed);
            QVERIFY(many.recipe.values == one.recipe.values);
            QVERIFY(many.recipe.assetDigests == one.recipe.assetDigests);
        }
    }

    void otherSeedsGoFurther() {
        const Recipe recipe = recipeOf("jigsaw", {"room_count=80"}).withSeed(1000);
        const Recipe own = shrunk(recipe, "dead_ends >= 6").recipe;
        const Recipe any = shrunk(recipe, "dead_ends >= 6", {.otherSeeds = 50}).recipe;
        QVERIFY(whole(any, "room_count") < whole(own, "room_count"));
        QVERIFY(any.seed <= 50 && holds(any, "dead_ends >= 6"));
    }

    void aStopKeepsWhatWasFound() {
        std::stop_source source;
        const Shrunk small =
            shrunk(recipeOf("jigsaw"), "room_count >= 7",
                   {.stop = source.get_token(),
                    .progress = [&](int, const Recipe&) { source.request_stop(); }});
        QCOMPARE(small.end, Shrunk::End::Stopped);
        QVERIFY(holds(small.recipe, "room_count >= 7 && room_count < 30"));
    }
};

} // namespace seedscope::test

SEEDSCOPE_TEST(shrink_test, seedscope::test::ShrinkTest)
#include "shrink_test.moc"
