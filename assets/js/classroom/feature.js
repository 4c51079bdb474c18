// A room on any lab's page: the presenter's side, or a student's.

import { byId, el, load, spec } from "../dom.js";
import { RoomCard } from "./card.js";
import { attend } from "./student.js";
import { offerRoom, present } from "./presenter.js";

export default async function ({ scene, channel, embedded }) {
  const { room, presenter } = spec.carrier.classroom;
  if (embedded || !(room || presenter)) return;
  if (!room) return byId("actions").prepend(offerRoom(scene));
  await load("css/classroom.css");
  const card = new RoomCard(el("section", { class: "room-bar", "aria-label": `Room ${room}` }));
  (presenter ? present : attend)({ scene, channel, card, ...spec.carrier.classroom });
}
