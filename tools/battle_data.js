#!/usr/bin/env node
// Rebuilds the battle's data file and its licence notice from Pokémon Showdown's data.
//
//     npm install --prefix "$SCRATCH" @pkmn/sim@0.10.11
//     NODE_PATH="$SCRATCH/node_modules" node tools/battle_data.js

const fs = require("fs");
const path = require("path");
const { Dex, toID } = require("@pkmn/sim");

const OUT = path.join(__dirname, "..", "core", "cardtable", "games", "pokermon", "battle");
const PACKAGE = path.join(require.resolve("@pkmn/sim").split(/[\\/]build[\\/]/)[0]);
const STATS = ["hp", "atk", "def", "spa", "spd", "spe"];
const LEGENDARY = ["Sub-Legendary", "Restricted Legendary", "Mythical"];
// The forms that a move or an ability brings about during a round.
const BATTLE_FORMS = "darmanitangalarzen darmanitanzen eiscuenoice meloettapirouette miniormeteor terapagosterastal wishiwashischool";

// Species

const everyForm = Dex.species.all().filter((form) => form.num > 0 && form.isNonstandard !== "Custom");
const battleOnly = (form) => form.battleOnly || form.isMega || /Mega|Gmax|Eternamax/.test(form.forme);
const needsItem = (form) => form.requiredItem || form.requiredItems;
const outOfPlay = (form) => battleOnly(form) || needsItem(form);

/** A form that only looks different, or was a one-off gift, is another name for its species. */
function isVariant(form) {
  if (!form.forme) return false;
  if (form.isCosmeticForme || /Totem|Starter|Bond/.test(form.forme)) return true;
  if (form.baseSpecies === "Pikachu" || form.name === "Rockruff-Dusk") return true;
  const essence = (one) => JSON.stringify([one.types, one.baseStats, one.abilities]);
  return essence(form) === essence(Dex.species.get(form.baseSpecies));
}

const forms = everyForm.filter((form) => !outOfPlay(form) && !isVariant(form));
const kept = new Set(forms.map((form) => form.id));
const keptId = (name) => (kept.has(toID(name)) ? toID(name) : toID(Dex.species.get(name).baseSpecies));

/** The newest learnsets go back to the third generation, so the first two are read apart. */
function learnset(form, wanted = () => true) {
  const moves = new Set(["struggle"]);
  for (const stage of Dex.species.getFullLearnset(form.id)) {
    const early = stage.species.gen <= 2 && Dex.mod("gen2").species.getLearnsetData(stage.species.id).learnset;
    for (const [move, ways] of [...Object.entries(early || {}), ...Object.entries(stage.learnset)]) {
      if (ways.some(wanted)) moves.add(move);
    }
  }
  if (form.prevo) for (const move of learnset(Dex.species.get(keptId(form.prevo)), wanted)) moves.add(move);
  return moves;
}

const learnsets = new Map(forms.map((form) => [form.id, learnset(form)]));
const moveIds = [...new Set([...learnsets.values()].flatMap((moves) => [...moves]))].sort();

/** A way to learn a move is written as "9L12": the generation, then L for a level. */
const byLevel = (way) => way[1] === "L";
/** A bit for each move, in hexadecimal. */
const bits = (moves) => BigInt("0b" + moveIds.map((id) => (moves.has(id) ? "1" : "0")).reverse().join("")).toString(16);
const build = (form) => ({ types: form.types, stats: STATS.map((stat) => form.baseStats[stat]), hectograms: form.weighthg });

function speciesRow(form) {
  const tags = [...form.tags, ...Dex.species.get(form.baseSpecies).tags];
  const later = [...form.evos, ...forms.filter((one) => one.prevo && keptId(one.prevo) === form.id).map((one) => one.name)];
  return {
    name: form.name.normalize("NFC"),
    number: form.num,
    form: form.forme || undefined,
    ...build(form),
    abilities: [form.abilities[0], form.abilities[1]].filter(Boolean).map(toID),
    hidden: toID(form.abilities.H) || undefined,
    legendary: tags.some((tag) => LEGENDARY.includes(tag)) || undefined,
    evolves: later.length ? [...new Set(later.map(keptId))] : undefined,
    learns: bits(learnsets.get(form.id)),
    levels: bits(learnset(form, byLevel)),
  };
}

// Moves

const NO_BEARING = "num pp contestType zMove maxMove isNonstandard desc shortDesc gen noPPBoosts smartTarget tracksTarget";
const COPIED = "name type category basePower accuracy priority target flags critRatio boosts status recoil drain multihit";
// Switches that the engine reads, kept among the move's flags.
const SWITCHES = "willCrit ignoreDefensive ignoreEvasion ignoreAbility breaksProtect thawsTarget multiaccuracy";
const FLAGS = "protect contact bullet slicing wind bypasssub sound dance reflectable pulse bite recharge charge punch defrost powder snatch";
const among = (list, word) => list.split(" ").includes(word);

/** One effect of a move. Whatever is not plain data is added to `scripts`. */
function effect(source, scripts, chance) {
  const found = { chance: source.chance || chance };
  for (const [key, value] of Object.entries(source)) {
    if (key === "boosts") found.stages = value;
    else if (key === "status") found.status = value;
    else if (key === "volatileStatus" && among("confusion flinch", value)) found.status = value;
    else if (key === "volatileStatus" && value === "mustrecharge") continue;
    else if (key === "self") found.own = effect(value, scripts).stages;
    else if (key !== "chance") scripts.add(key);
  }
  return found;
}

function moveRow(id) {
  const move = Dex.data.Moves[id];
  const scripts = new Set();
  const flags = Object.keys(move.flags).filter((flag) => among(FLAGS, flag));
  if (among("allAdjacent allAdjacentFoes", move.target)) flags.push("spread");
  const direct = {};
  for (const [key, value] of Object.entries(move)) {
    if (among("boosts status volatileStatus self", key)) direct[key] = value;
    else if (key === "selfBoost") direct.self = value;
    else if (among(SWITCHES, key)) flags.push(key);
    else if (!among(`${NO_BEARING} ${COPIED} secondary secondaries`, key)) scripts.add(key);
  }
  if (move.flags.cantusetwice) scripts.add("cantusetwice");
  if (move.category === "Status" && move.target === "adjacentAlly") scripts.add("ally");
  let secondaries = move.secondaries || (move.secondary ? [move.secondary] : []);
  if (move.self && move.self.chance) {
    // Showdown keeps Diamond Storm's chance on the user's effect, beside an empty secondary one.
    secondaries = [{ chance: move.self.chance, self: { boosts: move.self.boosts } }];
    delete direct.self;
  }
  const row = {
    name: move.name,
    type: move.type,
    category: move.category.toLowerCase(),
    power: move.basePower,
    accuracy: move.accuracy === true ? undefined : move.accuracy,
    priority: move.priority || undefined,
    aimed: among("normal any allAdjacent allAdjacentFoes adjacentFoe randomNormal scripted", move.target),
    flags,
    crit: move.critRatio > 1 || undefined,
    hits: move.multihit && [move.multihit].flat(),
    recoil: move.recoil,
    drain: move.drain,
    effect: Object.keys(direct).length ? effect(direct, scripts) : undefined,
    secondaries: secondaries.length ? secondaries.map((one) => effect(one, scripts, 100)) : undefined,
  };
  return scripts.size ? { ...row, scripted: true, summary: Dex.moves.get(id).shortDesc } : row;
}

// The file: one row a line, so that a change reads well in a diff.

const table = (ids, row) => "{\n" + ids.map((id) => `"${id}":${JSON.stringify(row(id))}`).join(",\n") + "\n}";
const ids = (items) => items.map((item) => item.id);
const types = Dex.types.names().filter((type) => type !== "Stellar");
const step = (attack, type) => (Dex.getImmunity(attack, type) ? Dex.getEffectiveness(attack, type) : null);
const abilityIds = [...new Set(forms.flatMap((form) => [0, 1, "H"].map((slot) => toID(form.abilities[slot]))))];

const sections = {
  source: JSON.stringify(`@pkmn/sim ${JSON.parse(fs.readFileSync(path.join(PACKAGE, "package.json"))).version}`),
  types: table(types, (attack) =>
    Object.fromEntries(types.map((type) => [type, step(attack, type)]).filter(([, steps]) => steps !== 0))),
  natures: table(ids(Dex.natures.all()), (id) => [Dex.natures.get(id).plus || "", Dex.natures.get(id).minus || ""]),
  abilities: table(abilityIds.filter(Boolean).sort(), (id) => [Dex.abilities.get(id).name, Dex.abilities.get(id).shortDesc]),
  moves: table(moveIds, moveRow),
  species: table(ids(forms), (id) => speciesRow(Dex.species.get(id))),
  variants: table(ids(everyForm.filter((form) => !outOfPlay(form) && isVariant(form))), (id) => {
    const name = Dex.species.get(id).name.replace("-Totem", "");
    return keptId(name);
  }),
  battleForms: table(BATTLE_FORMS.split(" "), (id) => ({ name: Dex.species.get(id).name, ...build(Dex.species.get(id)) })),
  barred: table(ids(everyForm.filter(outOfPlay)), (id) => [Dex.species.get(id).name, keptId(id)]),
};
const body = Object.entries(sections).map(([name, text]) => `"${name}":${text}`).join(",\n");
fs.writeFileSync(path.join(OUT, "showdown.json"), `{${body}}\n`);
fs.copyFileSync(path.join(PACKAGE, "LICENSE"), path.join(OUT, "LICENSE.showdown.txt"));
console.log(`${forms.length} species and forms, ${moveIds.length} moves`);
