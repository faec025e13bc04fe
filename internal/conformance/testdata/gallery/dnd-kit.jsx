import { closestCenter, DndContext, useDraggable, useDroppable } from '@dnd-kit/core';
import { arrayMove, SortableContext, useSortable } from '@dnd-kit/sortable';
import { CSS } from '@dnd-kit/utilities';
import { showComponents, useReceived } from './react';
import { received, TASKS } from './scene';

const CARD = { padding: 12, margin: 4, border: '1px solid', background: 'white' };

function Task({ name, grip }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id: name });
  const handle = { ...attributes, ...listeners };
  return (
    <div ref={setNodeRef} style={{ ...CARD, display: 'flex', justifyContent: 'space-between', transform: CSS.Transform.toString(transform), transition }} {...(grip ? {} : handle)}>
      <span>{name}</span>
      {grip && <button {...handle}><svg width="12" height="12"><circle cx="6" cy="6" r="4" /></svg></button>}
    </div>
  );
}

function List({ grip = false, stuck = false }) {
  const [tasks, set] = useReceived(TASKS);
  const move = ({ active, over }) => over && !stuck && set(arrayMove(tasks, tasks.indexOf(active.id), tasks.indexOf(over.id)));
  return (
    <DndContext collisionDetection={closestCenter} onDragEnd={move}>
      <SortableContext items={tasks}>{tasks.map(name => <Task key={name} name={name} grip={grip} />)}</SortableContext>
    </DndContext>
  );
}

function Card() {
  const { attributes, listeners, setNodeRef, transform } = useDraggable({ id: 'card' });
  return <div ref={setNodeRef} style={{ ...CARD, transform: CSS.Translate.toString(transform) }} {...attributes} {...listeners}>Write the report</div>;
}

function Lane({ name, children }) {
  const { setNodeRef } = useDroppable({ id: name });
  return <section ref={setNodeRef} style={{ flex: 1, height: 240, margin: 4, background: '#eee' }}><h3>{name}</h3>{children}</section>;
}

showComponents({
  list: List,
  grips: () => <List grip />,
  stuck: () => <List stuck />,
  board() {
    const [lane, set] = useReceived('To do');
    return (
      <DndContext onDragEnd={({ over }) => (over ? set(over.id) : received('nowhere'))}>
        <div style={{ display: 'flex' }}>{['To do', 'Doing', 'Done'].map(name => <Lane key={name} name={name}>{name === lane && <Card />}</Lane>)}</div>
      </DndContext>
    );
  },
});
