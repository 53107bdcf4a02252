// The peer: OGRE's BillboardChain, with its buffers in plain memory so that it needs no GPU.
#include "bench.h"

#include <OgreBillboardChain.h>
#include <OgreCamera.h>
#include <OgreDefaultHardwareBufferManager.h>
#include <OgreLogManager.h>
#include <OgreMaterialManager.h>
#include <OgreRoot.h>
#include <OgreSceneManager.h>
#include <OgreSceneNode.h>

#include <algorithm>
#include <memory>
#include <vector>

namespace {

// Its indices are 16 bits wide, so an object cannot hold many more.
constexpr int chains_an_object = 100;

class Chains : public Ogre::BillboardChain {
  public:
    Chains(const Ogre::String &name, int count)
        : BillboardChain(name, TRAIL_POINTS, static_cast<size_t>(count)) {
    }

    void build(Ogre::Camera *camera) {
        getBoundingBox();
        updateVertexBuffer(camera);
        updateIndexBuffer();
    }
};

// OGRE's managers are singletons, so they are made once and kept.
Ogre::Camera *shared_camera() {
    static Ogre::Camera *const camera = [] {
        static auto *const logs = new Ogre::LogManager;
        logs->createLog("", true, false, true);
        static auto *const root = new Ogre::Root("", "", "");
        static const auto *const buffers = new Ogre::DefaultHardwareBufferManager;
        (void)buffers;
        Ogre::MaterialManager::getSingleton().initialise();
        Ogre::SceneManager *scene = root->createSceneManager();
        Ogre::Camera *made = scene->createCamera("eye");
        scene->getRootSceneNode()->createChildSceneNode()->attachObject(made);
        return made;
    }();
    return camera;
}

struct Trails {
    int n;
    std::vector<std::unique_ptr<Chains>> objects;
};

void feed(void *self, const wake_vec3 *positions) {
    const auto *trails = static_cast<Trails *>(self);
    for (int i = 0; i < trails->n; i++) {
        const Ogre::BillboardChain::Element element(
            Ogre::Vector3(positions[i].x, positions[i].y, positions[i].z), 0.1f, 0,
            Ogre::ColourValue(1, 0.8f, 0.3f), Ogre::Quaternion::IDENTITY);
        trails->objects[static_cast<size_t>(i / chains_an_object)]->addChainElement(
            static_cast<size_t>(i % chains_an_object), element);
    }
}

void run(void *self, const wake_vec3 *positions) {
    feed(self, positions);
    for (const auto &object : static_cast<Trails *>(self)->objects) {
        object->build(shared_camera());
    }
}

void destroy(void *self) {
    delete static_cast<Trails *>(self);
}

} // namespace

candidate ogre_trails(int n, wake_vec3 eye) {
    shared_camera()->getParentSceneNode()->setPosition(eye.x, eye.y, eye.z);
    Ogre::SceneNode *root = shared_camera()->getSceneManager()->getRootSceneNode();
    auto *trails = new Trails{n, {}};
    for (int first = 0; first < n; first += chains_an_object) {
        trails->objects.emplace_back(
            new Chains(std::to_string(first), std::min(n - first, chains_an_object)));
        root->createChildSceneNode()->attachObject(trails->objects.back().get());
    }
    return {trails, run, feed, destroy, n, static_cast<double>(n) * TRAIL_POINTS, 0, 0};
}
