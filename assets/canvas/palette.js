// The colours of the map's regions. Neighbours in the list stay apart for colour-blind readers too.

export const PALETTE = ["#4c78c8", "#bf8226", "#cf6547", "#2c987f", "#b567a3", "#3a97b8", "#8476d6", "#7d8594"];
export const [GOOD, WARNING, ALARM] = ["#1f8f6b", "#b87400", "#cf4a3c"];
